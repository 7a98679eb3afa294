// Run by Node, from a copy in a folder that holds Pyodide and the Python to be shipped. Only Pyodide can make its own bytecode.

const { loadPyodide } = await import(new URL("package/pyodide.mjs", import.meta.url).href);
// Without the columns that tracebacks underline, bytecode is a fifth smaller.
const pyodide = await loadPyodide({ env: { PYTHONNODEBUGRANGES: "1" } });
pyodide.mountNodeFS("/build", ".");
pyodide.runPython(`
import ast, importlib.util, marshal, pathlib

UNCHECKED_HASH = (1).to_bytes(4, "little")  # a .pyc's flags, from PEP 552

for source in pathlib.Path("/build/sources").rglob("*.py"):
    name, text = "/".join(source.parts[4:]), source.read_bytes()
    tree = ast.parse(text, name)
    ours = name.startswith("chieubai/")
    if ours:  # optimize=2 would drop its asserts along with its docstrings
        for node in ast.walk(tree):
            if isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant) and isinstance(node.value.value, str):
                node.value.value = None
    code = compile(tree, name, "exec", dont_inherit=True, optimize=0 if ours else 2)
    header = importlib.util.MAGIC_NUMBER + UNCHECKED_HASH + importlib.util.source_hash(text)
    source.with_suffix(".pyc").write_bytes(header + marshal.dumps(code))
    source.unlink()
`);
