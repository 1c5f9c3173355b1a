"""Prints docs/reference.md: each public header's introduction and its documented declarations."""
import re
from pathlib import Path
from typing import Iterator

INCLUDE = Path(__file__).resolve().parents[1] / "include"
# Field names that MN_ARGSn fills by position, which a macro's own (...) hides.
POSITIONAL = re.compile(r"MN_ARGS(\d)\((\w+),\s*([\w\s,\\]+)")


def declarations(header: str) -> Iterator[tuple[list[str], str]]:
    """Each top-level declaration, with the /// lines above it. A blank line gives an empty one."""
    comment: list[str] = []
    code = ""
    for line in header.splitlines():
        if not code and line.startswith("///"):
            comment.append(line)
        elif not code and not line:
            yield [], ""
        elif code or not re.match(r"//|#(?!define)|MN_(BEGIN|END)_DECLS", line):
            code += line + "\n"
            bare = re.sub(r"//.*|/\*.*?\*/", "", code).rstrip()
            is_macro = code.startswith("#")
            if not line.endswith("\\") if is_macro else bare.count("{") == bare.count("}") and bare[-1] in ";}":
                yield comment, code.rstrip()
                comment, code = [], ""


def macro_head(code: str) -> str:
    head = re.match(r"#define (\w+)(\([^)]*\))?", code)
    assert head
    if head[1] == "MN_GAME_FIELDS":
        return re.sub(r" *\\$", "", code, flags=re.M)
    if not head[2]:
        return code if "\n" not in code else head[0]
    if named := POSITIONAL.search(code):
        fields = re.findall(r"\w+", named[3])[: int(named[1])]
        own = re.findall(r"\w+", head[2])
        listed = own + [field for field in fields if "..." in head[2] and field not in own]
        return f"{head[1]}({', '.join(listed)}, ...); // By name: {named[2]}."
    return f"{head[1]}{head[2]};"


def shown(code: str) -> str:
    if code.startswith("#"):
        return macro_head(code)
    if "static inline" in code:
        return code[code.index("static inline") + len("static inline ") : code.index("{")].rstrip() + ";"
    code = re.sub(r" MN_DEFAULT\((.*?)\)([;,])", r" = \1\2", re.sub(r" MN_PRINTF\(\d\)", "", code))
    return re.sub(r" +///<", " //", code)


def section(path: Path) -> str:
    header = path.read_text()
    opening = [line[3:] for line in header[: header.index("#pragma once")].splitlines()]
    lines: list[str] = []
    is_documented = False
    for comment, code in declarations(header):
        # A comment covers the declarations that follow it, up to a blank line.
        is_documented = bool(comment) or (is_documented and bool(code))
        is_plumbing = not comment and re.search(r"^(?!typedef)[^(]*_(with|defaults|in|at|inline|INITIALIZER)\b", code)
        is_type = re.match(r"typedef (enum|struct mn_\w+_args)|typedef struct mn_\w+ \{\s+uint32_t id;", code)
        if not code and lines and lines[-1]:
            lines.append("")
        elif code and (is_documented or "///<" in code or is_type) and not is_plumbing:
            lines += [line.replace("///", "//", 1) for line in comment] + [shown(code)]
    return f"## {path.name}\n\n" + "\n".join(opening) + "\n\n```c\n" + "\n".join(lines).strip() + "\n```\n"


def main() -> None:
    headers = sorted((INCLUDE / "minnow").glob("*.h"))
    listed = [path for path in headers if f'"minnow/{path.name}"' in (INCLUDE / "minnow.h").read_text()]
    print("# Reference\n\n`scripts/reference.py` makes this page from the headers. A call that ends in `...` takes "
          "the other fields of\nits `_args` struct by name, and `=` gives a field's default.\n")
    print(" · ".join(f"[{path.stem}](#{path.stem}h)" for path in listed) + "\n")
    print("\n".join(map(section, listed)), end="")


if __name__ == "__main__":
    main()
