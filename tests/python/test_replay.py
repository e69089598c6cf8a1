"""The page of `analyze html=FILE`, in real Chromium."""

import json
import os
import re
import shutil
from itertools import pairwise

import pytest
from conftest import ROOT
from selenium import webdriver
from selenium.webdriver import ActionChains, Keys

pytestmark = pytest.mark.browser

GAMES = ["tictactoe", "othello", "hex", "go", "sokoban", "gridworld", "pig", "mnk"]
FLAGS = [
    "--headless",
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--window-size=1400,1000",
]


@pytest.fixture(scope="module")
def browser():
    chromium, chromedriver = shutil.which("chromium"), shutil.which("chromedriver")
    assert chromium and chromedriver, "Debian's chromium and chromium-driver are not installed"
    options = webdriver.ChromeOptions()
    options.binary_location = chromium
    for flag in FLAGS + (["--no-sandbox"] if os.geteuid() == 0 else []):
        options.add_argument(flag)
    options.set_capability("goog:loggingPrefs", {"browser": "ALL"})
    with webdriver.Chrome(options, webdriver.ChromeService(chromedriver)) as driver:
        driver.set_network_conditions(offline=True, latency=0, throughput=0)
        yield driver


class Page:
    def __init__(self, browser, mctsnet, folder, *overrides):
        file, trees = folder / "page.html", folder / "trees.json"
        mctsnet("analyze", f"html={file}", f"export={trees}", *overrides)
        self.tree = json.loads(trees.read_text())["trees"][0]
        self.browser = browser
        browser.get(file.as_uri())

    def press(self, *keys):
        ActionChains(self.browser).send_keys(*keys).perform()
        assert self.browser.get_log("browser") == []

    def find(self, selector):
        return self.browser.find_elements("css selector", selector)

    def text(self, selector):
        return self.find(selector)[0].text

    def nodes(self, tree):
        return self.find(f"#trees > div:nth-child({tree}) .node")


def test_keys_replay_the_search_that_was_exported(browser, mctsnet, tmp_path):
    page = Page(browser, mctsnet, tmp_path, "moves=4453337722554411")
    assert page.text("#counter") == "Simulation 25 of 25"
    page.press("f", Keys.HOME)
    assert len(page.nodes(1)) == len(page.nodes(2)) == 1
    page.press(*[Keys.RIGHT] * 8, Keys.LEFT)
    step, nodes = page.tree["steps"][7], page.tree["nodes"]
    moves = " → ".join(nodes[update["node"]]["move"] for update in step["path"][1:])
    assert f"followed the moves {moves} to" in page.text("#story")
    assert f"would play {step['move']}" in page.text("#trees h2")
    assert len(page.find("#path tr")) == len(step["path"]) + 1
    assert page.find("#path canvas")[0].get_attribute("width") == str(len(nodes[0]["memory"]))

    colours = {1: "rgb(33,113,196)", 0: "rgb(200,200,200)", -1: "rgb(232,110,20)"}
    expected = [colours[node["exact"]] for node in nodes if node["simulation"] <= 7]
    assert [node.get_attribute("fill") for node in page.nodes(1)] == expected
    page.press("c")
    assert "own estimate" in page.text("#legend")

    assert page.text("#facts").startswith(f"After {moves}.")
    board = page.find("#board")[0].get_attribute("innerHTML")
    page.press("w" * 8)
    assert page.text("#facts").startswith("The root: the position being searched.")
    assert page.find("#board")[0].get_attribute("innerHTML") != board
    page.press("t")
    assert page.text("#path-title") == "PUCT's path in simulation 7"
    page.nodes(1)[1].click()
    assert page.text("#facts").startswith(f"After {nodes[1]['move']}.")


def column(page, title):
    """Of the selected node's moves, by move."""
    script = "return [...moves.rows].map((row) => [...row.cells].map((cell) => cell.textContent))"
    titles, *rows = page.browser.execute_script(script)
    return {row[0]: row[titles.index(title)] for row in rows}


def test_a_selected_node_shows_its_own_policy_and_stays_selected(browser, mctsnet, tmp_path):
    page = Page(browser, mctsnet, tmp_path, "moves=4453337722554411")
    last_path = [update["node"] for update in page.tree["steps"][-1]["path"]]
    nodes = page.tree["nodes"]
    index = max(i for i, node in enumerate(nodes) if node["moves"] and i not in last_path)
    page.nodes(1)[index].click()
    shown = [float(text[:-1]) / 100 for text in column(page, "Its π").values()]
    assert shown == pytest.approx(nodes[index]["descent_policy"], abs=0.006)
    facts = page.text("#facts")
    page.press(Keys.HOME)
    assert f"comes in simulation {nodes[index]['simulation']}" in page.text("#facts")
    page.press(Keys.END)
    assert page.text("#facts") == facts


def test_root_moves_that_were_never_tried_have_their_exact_values(browser, mctsnet, tmp_path):
    page = Page(browser, mctsnet, tmp_path, "agent.simulations=1")
    results = ["loses", "loses", "draws", "wins", "draws", "loses", "loses"]  # Allis, 1988.
    assert list(column(page, "Exact").values()) == results
    assert sorted(column(page, "Visits").values()) == ["0"] * 6 + ["1"]


def test_the_manuals_example_marks_where_its_choice_changes(browser, mctsnet, tmp_path):
    example = re.search(r"analyze (moves=\d+) html=", (ROOT / "README.md").read_text())[1]
    page = Page(browser, mctsnet, tmp_path, example)
    choices = [step["move"] for step in page.tree["steps"]]
    changes = [step for step in range(1, 26) if choices[step] != choices[step - 1]]
    marks = page.find(".track:first-child .change")
    assert len(marks) == len(changes) > 0
    marks[-1].click()
    assert page.text("#counter") == f"Simulation {changes[-1]} of 25"
    assert "changes its choice" in page.text("#story")


def test_a_graph_shows_its_shared_positions_and_where_a_proof_stops_it(browser, mctsnet, tmp_path):
    search = (
        "agent=uct",
        "agent.simulations=2000",
        "agent.transpositions=true",
        "agent.proofs=true",
    )
    page = Page(browser, mctsnet, tmp_path, "game=tictactoe", "moves=01", *search)
    end = len(page.tree["steps"]) - 1
    stop = page.find(".stop")[0].get_attribute("title")
    assert stop == f"UCT stops after simulation {end}, with a proof"
    browser.execute_script(
        "arguments[0].dispatchEvent(new Event('click'))", page.find(".is-again")[0]
    )
    assert "Other paths to it" in page.text("#facts") and page.find(".is-twin")


def test_space_plays_and_pauses_after_any_click(browser, mctsnet, tmp_path):
    page = Page(browser, mctsnet, tmp_path, "moves=4453337722554411")
    for control in ("#next", "#back", "#slider", "#follow", ".stop", ".key button", ".node"):
        page.find(control)[0].click()
        page.press(" ")
        assert page.text("#run") == "Pause"
        page.press(" ")
        assert page.text("#run") == "Play"


def test_a_wide_search_is_legible_and_zooms(browser, mctsnet, tmp_path):
    page = Page(browser, mctsnet, tmp_path, "game=go", "agent.simulations=100")
    script = """return [...trees.firstChild.querySelectorAll('.node')].map(
        (disc) => ['cy', 'cx', 'r'].map((name) => +disc.getAttribute(name)))"""
    discs = sorted(browser.execute_script(script))
    assert all(a[0] != b[0] or b[1] - a[1] >= a[2] + b[2] for a, b in pairwise(discs))
    children = [node for node in page.tree["nodes"] if node["parent"] == 0]
    leading = sorted(children, key=lambda node: -node["visits"])
    names = {label.text.strip("★") for label in page.find("#trees > div:first-child .label")}
    assert {node["move"] for node in leading if node["visits"] > leading[5]["visits"]} <= names
    assert len({disc.get_attribute("fill") for disc in page.nodes(1)}) > 30
    assert len(page.find("#board .visits")) == sum(node["move"] != "pass" for node in children)

    page.press("++")
    zoomed = sorted(browser.execute_script(script))
    assert min(disc[2] for disc in zoomed) > min(disc[2] for disc in discs)
    ActionChains(browser).drag_and_drop_by_offset(page.find("#trees svg")[0], 60, 0).perform()
    assert sorted(browser.execute_script(script))[0][1] > zoomed[0][1] + 30


@pytest.mark.parametrize("game", GAMES)
def test_every_game_at_200_simulations(browser, mctsnet, tmp_path, game):
    mctsnet(
        *("train", "+experiment=smoke", f"game={game}", "trainer.steps=2", "agent.simulations=2"),
        *("data.train=8", "data.validation=4", "data.teacher_simulations=2"),
        f"hydra.run.dir={tmp_path}/run",
    )
    overrides = f"game={game}", f"agent.checkpoint={tmp_path}/run", "agent.simulations=200"
    page = Page(browser, mctsnet, tmp_path, *overrides)
    assert len(page.nodes(1)) == len(page.tree["nodes"])
    assert len(page.nodes(2)) > 1
    page.press(Keys.LEFT, "wsadtc", Keys.HOME, Keys.RIGHT, "t", Keys.END)
    assert page.text("#counter") == "Simulation 200 of 200"
    assert page.tree["steps"][-1]["move"] in page.text("#policy-chart").split()
    assert page.find("#board svg")[0].size["height"] > 100
    assert not {"NaN", "undefined", "null"} & set(page.text("body").replace(".", " ").split())


def test_an_ablations_report_fits_a_laptop_and_hides_what_is_unticked(browser, mctsnet, tmp_path):
    sweep = ["+experiment=smoke", "agent/backup=gru,gated", "seed=0,1", "comparison.tune=false"]
    mctsnet("compare", "-m", *sweep, f"hydra.sweep.dir={tmp_path}/sweep")
    mctsnet("report", f"{tmp_path}/sweep", f"hydra.run.dir={tmp_path}/report")
    browser.set_window_size(1280, 1000)
    browser.get((tmp_path / "report/report.html").as_uri())
    main = browser.find_element("id", "main0")
    for box in [main, browser.find_element("tag name", "html")]:
        assert box.get_property("scrollWidth") <= box.get_property("clientWidth") <= 1280
    assert "gated" in main.text and "Score vs first" in main.text

    browser.find_element("tag name", "summary").click()
    for label in browser.find_elements("tag name", "label"):
        if "gated" in label.text or label.text == "Score vs first":
            label.click()
    assert "gru" in main.text and "gated" not in main.text and "Score vs first" not in main.text
