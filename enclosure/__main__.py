"""Rebuild the case's files, the guide's figures and the pictures.

A file that still shows its part is left alone, so that a commit holds only what changed.
"""

import argparse

from enclosure import outputs, pictures, slicer
from enclosure.parts import PARTS, on_bed


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m enclosure", description=__doc__)
    parser.add_argument("--no-pictures", action="store_true", help="skip the pictures, which take minutes")
    arguments = parser.parse_args()

    costs = {}
    for name in PARTS:
        part = on_bed(name)
        for suffix in outputs.FORMATS:
            file = outputs.path(name, suffix)
            if not outputs.holds(file, part):
                outputs.write(part, file)
                print(f"wrote {file.name}", flush=True)
        costs[name] = slicer.slice_part(outputs.path(name, "stl"))
    slicer.GUIDE.write_text(slicer.with_table(slicer.GUIDE.read_text("utf-8"), costs), "utf-8")

    for name, picture in () if arguments.no_pictures else pictures.PICTURES.items():
        props = picture.props()
        if not pictures.shows(pictures.path(name), props):
            pictures.take(name, props)
            print(f"wrote {name}.jpg", flush=True)


if __name__ == "__main__":
    main()
