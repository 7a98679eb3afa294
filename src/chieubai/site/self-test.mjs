// Run by Node, from a copy in a folder that holds Pyodide and the site's archives. It fails unless Hard can play.

const { loadPyodide } = await import(new URL("package/pyodide.mjs", import.meta.url).href);
const pyodide = await loadPyodide();
pyodide.mountNodeFS("/build", ".");
const failure = pyodide.runPython(`
import gzip, pathlib, random, sys, tarfile, traceback

for pack in pathlib.Path("/build").glob("*.pack"):
    if pack.name != "stdlib.pack":
        with tarfile.open(pack) as archive:
            archive.extractall("/app")
pathlib.Path("/stdlib.zip").write_bytes(gzip.decompress(pathlib.Path("/build/stdlib.pack").read_bytes()))
# From here on, only what a phone has may be imported.
sys.path = ["/app", "/stdlib.zip"]

def play():
    import numpy
    from chieubai.registry import GAMES

    square = numpy.array([[1, 2], [3, 4]], numpy.float32)
    assert (square @ square).tolist() == [[7, 10], [15, 22]]
    for plugin in (it.without_search() for it in GAMES.values() if it.hard):
        chance = random.Random(0)
        deal = plugin.game.shuffle("standard", 0, chance)
        while not deal.over:
            deal.apply(deal.due[0], plugin.hard(deal.view(deal.due[0]), chance, 0))

failure = ""
try:
    play()
except Exception:
    failure = traceback.format_exc()
failure
`);
// Not thrown, since Node would print all of Pyodide's minified source around it.
if (failure) {
  console.error(failure);
  Reflect.get(globalThis, "process").exitCode = 1;
}
