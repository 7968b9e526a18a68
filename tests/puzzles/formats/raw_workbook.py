"""Workbooks written as XML, to hold what no spreadsheet program would save."""

import io
import zipfile

_MAIN = 'xmlns="http://schemas.openxmlformats.org/spreadsheetml/2006/main"'
_PACKAGE = "http://schemas.openxmlformats.org/package/2006"
_RELATION = "http://schemas.openxmlformats.org/officeDocument/2006/relationships"
_TYPE = "application/vnd.openxmlformats-officedocument.spreadsheetml"


def parts(rows, texts=(), titles=("One",), dimension="A1:I9"):
    """Each file of a workbook, by name. All of its sheets have the same rows."""
    shared = "".join(f"<si><t>{text}</t></si>" for text in texts)
    sheets = "".join(f'<sheet name="{title}" sheetId="1" r:id="a"/>' for title in titles)
    return {
        "xl/sheet.xml": f'<worksheet {_MAIN}><dimension ref="{dimension}"/>'
        f"<sheetData>\n{rows}\n</sheetData></worksheet>",
        "xl/sharedStrings.xml": f"<sst {_MAIN}>{shared}</sst>",
        "xl/workbook.xml": f'<workbook {_MAIN} xmlns:r="{_RELATION}">'
        f"<sheets>{sheets}</sheets></workbook>",
        "xl/styles.xml": f'<styleSheet {_MAIN}><cellXfs><xf numFmtId="0"/><xf numFmtId="14"/>'
        "</cellXfs></styleSheet>",
        "xl/_rels/workbook.xml.rels": f'<Relationships xmlns="{_PACKAGE}/relationships">'
        f'<Relationship Id="a" Type="{_RELATION}/worksheet" Target="sheet.xml"/></Relationships>',
        "[Content_Types].xml": f'<Types xmlns="{_PACKAGE}/content-types">'
        f'<Override PartName="/xl/workbook.xml" ContentType="{_TYPE}.sheet.main+xml"/>'
        f'<Override PartName="/xl/sharedStrings.xml" ContentType="{_TYPE}.sharedStrings+xml"/>'
        "</Types>",
    }


def zipped(files, compression=zipfile.ZIP_STORED):
    saved = io.BytesIO()
    with zipfile.ZipFile(saved, "w", compression) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return saved.getvalue()
