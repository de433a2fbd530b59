import csv
import io
import zipfile

import networkx as nx
from python_calamine import CalamineWorkbook

from tests.browser import follow, overflows
from trendsite.web.files.downloads import EXPORTS_AT_ONCE


def rows_of(response):
    return list(csv.DictReader(io.StringIO(response.getvalue().decode("utf-8-sig"))))


def test_a_reader_searches_and_takes_the_articles_to_excel(demo, page):
    page.goto("/search/?q=ben su")
    follow(page, page.locator("main").get_by_role("link", name="Export", exact=True))
    count = int(page.locator("#count strong").inner_text())
    assert count >= len(demo.article_ids("market-fire")) // 2
    with page.expect_download() as download:
        page.get_by_role("link", name="Articles: Excel").click()
    book = CalamineWorkbook.from_filelike(io.BytesIO(download.value.path().read_bytes()))
    assert book.get_sheet_by_name("Data", load_merged_cells=False).height == count + 1
    assert ["Query: ben su"] in book.get_sheet_by_name("About", load_merged_cells=False).to_python()
    page.set_viewport_size({"width": 390, "height": 800})
    assert not overflows(page)


def test_bodies_go_to_staff_only(demo, client, admin_client):
    id = demo.article_ids("market-fire")[0]
    fields = demo.pieces[id].fields
    ending = fields.body.splitlines()[-1]
    for name in ("articles", "raw_articles", "segmented_articles"):
        for address in (f"/export/?download={name}&", f"/api/exports/{name}?"):
            reader, staff = (
                next(
                    row
                    for row in rows_of(who.get(address + "format=csv&q=ben su"))
                    if row["id"] == str(id)
                )
                for who in (client, admin_client)
            )
            assert reader["title"] == staff["title"]
            assert len(reader["body"]) < len(fields.description) + 20 < len(staff["body"])
            assert ending not in reader["body"]
    archive = zipfile.ZipFile(io.BytesIO(client.get("/export/?download=raw_articles").getvalue()))
    assert len(archive.namelist()) == len(demo.pieces) + 1
    assert b"only staff" in archive.read("README.txt")


def test_charts_come_as_excel_and_graphs_as_graphml(demo, client):
    address = "/search/?q=ben su&download=timeline"
    rows = rows_of(client.get(address))
    assert "Query: ben su | Fields: Full text" in rows[0]["about"]
    book = CalamineWorkbook.from_filelike(
        io.BytesIO(client.get(address + "&format=xlsx").getvalue())
    )
    cells = book.get_sheet_by_name("Data", load_merged_cells=False).to_python()[1:]
    assert [(str(c[0]), c[1]) for c in cells] == [(r["day"], int(r["articles"])) for r in rows]
    assert client.get(address + "&format=graphml").status_code == 400

    story = client.get("/api/stories").json()["items"][0]["id"]
    for address in (
        "/graph/?download=day-graph",
        "/related/?q=bão&download=related-graph",
        f"/stories/{story}/?download=word-graph",
    ):
        graph = nx.parse_graphml(client.get(address + "&format=graphml").getvalue())
        pairs = [list(row.values())[:2] for row in rows_of(client.get(address))]
        assert pairs == [[graph.nodes[node]["label"] for node in edge] for edge in graph.edges]
        assert "Outlets:" in graph.graph["about"]


def test_exports_leave_threads_for_pages(transactional_db, client):
    def start():
        return client.get("/api/exports/articles")

    running = [start() for _ in range(EXPORTS_AT_ONCE)]
    assert (start().status_code, client.get("/export/?download=articles").status_code) == (429, 429)
    for response in running:
        response.close()
    assert start().getvalue().startswith("\ufeffurl,".encode())
