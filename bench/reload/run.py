"""From saving the hamster's source to the first frame drawn by the new code, beside the compiler alone."""
import os
import shutil
import subprocess
import tempfile
import time
from itertools import count
from pathlib import Path

from report import MINNOW, RASTERISER_OFF, ROOT, Row, medians, report

# The new code says when it first draws.
PROBE = """
static void draw_and_say(const {state} *g) {{
    static bool said;
    draw(g);
    if (!said) mn_log("drew version {version}");
    said = true;
}}
"""


def edited(source: str, version: int, grow_state: bool) -> str:
    body, declaration = source.split("\nMN_GAME(")
    state = declaration.split(",")[0]
    if grow_state:
        assert f"\n}} {state};" in body
        body = body.replace(f"\n}} {state};", f"\n    int32_t added_{version};\n}} {state};")
    probe = PROBE.format(state=state, version=version)
    return f"{body}{probe}MN_GAME({declaration.replace('.draw = draw', '.draw = draw_and_say')}"


def main() -> None:
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(shutil.copytree(ROOT / "examples/hamster", Path(scratch) / "hamster"))
        source = (folder / "game.c").read_text()
        unseen = {name: value for name, value in RASTERISER_OFF.items() if "DISPLAY" not in name}
        env = {**unseen, "XDG_CACHE_HOME": scratch, "XDG_DATA_HOME": scratch, "SDL_AUDIO_DRIVER": "dummy"}
        flags = subprocess.check_output([MINNOW, "build", folder, "--print-flags"], text=True, env=env).splitlines()
        versions = count()
        (folder / "game.c").write_text(edited(source, next(versions), False))
        game = subprocess.Popen([MINNOW, "run", folder], stderr=subprocess.PIPE, text=True, env=env)

        def wait_for(version: int) -> None:
            for line in game.stderr or ():
                assert "error" not in line, line
                if line == f"drew version {version}\n":
                    return
            raise SystemExit("the game ended")

        def reload(grow_state: bool) -> float:
            version = next(versions)
            text = edited(source, version, grow_state)
            start = time.perf_counter()
            (folder / "game.c").write_text(text)
            wait_for(version)
            return (time.perf_counter() - start) * 1000

        def compile_alone() -> float:
            start = time.perf_counter()
            subprocess.run(["clang", *flags, "-O2", "-g", "-fPIC", "-shared", folder / "game.c", "-lm",
                            "-o", os.path.join(scratch, "alone.so")], check=True)
            return (time.perf_counter() - start) * 1000

        try:
            wait_for(0)
            code = medians({"minnow": lambda: reload(False), "clang": compile_alone}, rounds=7)
            state = medians({"minnow": lambda: reload(True), "clang": compile_alone}, rounds=7)
        finally:
            game.terminate()
            game.wait()
    peer = "compiling and linking alone"
    report("reload", [Row("code", "ms", code["minnow"], {peer: code["clang"]}, target=0.5),
                      Row("state", "ms", state["minnow"], {peer: state["clang"]}, note="a field is added too")])


main()
