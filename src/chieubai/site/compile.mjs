// Run by Node, from a copy in a folder that holds Pyodide and the Python to be shipped. Only Pyodide can make its own bytecode.

const { loadPyodide } = await import(new URL("package/pyodide.mjs", import.meta.url).href);
const pyodide = await loadPyodide();
pyodide.mountNodeFS("/build", ".");
pyodide.runPython(`
import pathlib, py_compile

for source in pathlib.Path("/build/sources").rglob("*.py"):
    name = "/".join(source.parts[4:])
    ours = name.startswith("chieubai/")  # which keeps its asserts
    py_compile.compile(
        source, f"{source}c", name, doraise=True, optimize=0 if ours else 2,
        invalidation_mode=py_compile.PycInvalidationMode.UNCHECKED_HASH,
    )
    source.unlink()
`);
