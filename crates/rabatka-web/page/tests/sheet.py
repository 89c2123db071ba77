"""Prints one sheet of a workbook as JSON: sheet.py WORKBOOK NAME."""

import json
import sys
import zipfile
from xml.etree import ElementTree

workbook = zipfile.ZipFile(sys.argv[1])


def elements(part, tag):
    return ElementTree.fromstring(workbook.read(f"xl/{part}.xml")).findall(f".//{{*}}{tag}")


def text_of(cell):
    text = "".join(cell.itertext())
    return (
        "".join(elements("sharedStrings", "si")[int(text)].itertext())
        if cell.get("t") == "s"
        else text
    )


place = [sheet.get("name") for sheet in elements("workbook", "sheet")].index(sys.argv[2])
rows = elements(f"worksheets/sheet{place + 1}", "row")
lines = [{cell.get("r")[0]: text_of(cell) for cell in row} for row in rows]
print(json.dumps([[line.get(letter, "") for letter in lines[0]] for line in lines]))
