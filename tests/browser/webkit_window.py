"""A WebKitGTK window that runs each line of its input as JavaScript, and prints the value as JSON.

WebKitWebDriver can't test the death of the network process: it ends its session then, and keeps nothing on disk.
"""

import sys
from ctypes import CDLL, CFUNCTYPE, c_char_p, c_int, c_ssize_t, c_void_p
from ctypes.util import find_library

LIBRARY = CDLL(find_library("webkit2gtk-4.1") or find_library("webkit2gtk-4.0"))
READABLE = 1


def call(name, *args, gives=c_void_p):
    function = getattr(LIBRARY, name)
    function.restype = gives
    return gives(function(*args))


@CFUNCTYPE(None, c_void_p, c_void_p, c_void_p)
def print_value(_view, result, _data):
    value = call("webkit_web_view_evaluate_javascript_finish", view, c_void_p(result), None)
    text = value and call("jsc_value_to_json", value, 0, gives=c_char_p).value
    print(text.decode() if text else "null", flush=True)


@CFUNCTYPE(c_int, c_int, c_int, c_void_p)
def run_line(_file, _condition, _data):
    script = sys.stdin.buffer.readline()
    call("webkit_web_view_evaluate_javascript", view, script, c_ssize_t(-1), None, None, None, print_value, None)
    return bool(script)


if __name__ == "__main__":
    call("gtk_init", None, None)
    window, view = call("gtk_window_new", 0), call("webkit_web_view_new")
    call("gtk_window_set_default_size", window, 360, 560)
    call("gtk_container_add", window, view)
    call("gtk_widget_show_all", window)
    call("webkit_web_view_load_uri", view, sys.argv[1].encode())
    call("g_unix_fd_add", sys.stdin.fileno(), READABLE, run_line, None)
    call("gtk_main")
