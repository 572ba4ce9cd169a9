"""Text, JSON, pictures and files."""

import json
from pathlib import Path
from xml.etree import ElementTree

import networkx as nx
import pytest

from knightsat import Problem, Rejected, best, count, draw, generate, problems, sample, solve, worksheet


def words(picture: str | None) -> str:
    """The text of a picture, which must be well-formed SVG."""
    assert picture is not None
    root = ElementTree.fromstring(picture)
    assert root.tag == "{http://www.w3.org/2000/svg}svg"
    return " ".join(root.itertext())


def test_everything_shows_in_a_notebook() -> None:
    tour, reason, longest, puzzle = solve("5x5"), solve("4x4"), best("4x4"), generate("5x5", piece="king")
    things = [tour, tour.tour, reason, reason.reason, longest, longest.tour, puzzle, puzzle.solution, Problem("3x3")]
    for thing in [*things, sample("5x5"), draw("3x4"), worksheet(puzzle), solve(nx.petersen_graph())]:
        assert thing is not None
        assert words(thing._repr_svg_()).strip()


def test_a_puzzle_does_not_show_its_solution() -> None:
    puzzle = generate("5x5", piece="king", title="Hidato", no_caption=True)
    hidden = {str(number) for number in range(6, 25) if number not in (len(puzzle.clues), *puzzle.clues.values())}
    assert not hidden & set(words(puzzle.svg()).split())
    assert hidden <= set(words(puzzle.solution.svg()).split())
    assert hidden <= set(words(worksheet([puzzle], key=True)).split())


def test_a_notebook_falls_back_on_text() -> None:
    large, unknown = solve("600x600"), solve("8x8", time_limit=0)
    assert large._repr_svg_() is unknown._repr_svg_() is large.problem._repr_svg_() is None
    assert repr(large) == "<Answer: Found a tour of 360000 cells (engine: tiles).>"
    with pytest.raises(ValueError, match="too large"):
        large.svg()
    with pytest.raises(ValueError, match="no picture"):
        unknown.svg()


def test_users_text_stays_text() -> None:
    markup = '<b a="&">'
    answer = solve(nx.DiGraph([(markup, "z")]), title="</svg><script>")
    assert markup in words(answer.svg())
    assert "</svg><script>" in words(answer.svg())
    assert json.loads(answer.json())["tour"] == [markup, "z"]


def test_a_look_is_kept_until_it_is_overridden() -> None:
    plain, line = solve("5x5"), solve("5x5", style="line")
    assert line.svg() == plain.svg(style="line") != plain.svg()
    assert line.svg(style=None) == plain.svg()


def test_saving() -> None:
    answer = solve("3x4")
    for name, format in [("a.svg", "svg"), ("a.json", "json"), ("a.CSV", "csv"), ("a.txt", "text")]:
        answer.save(name)
        assert Path(name).read_text(encoding="utf-8") == answer.text(format)
    with pytest.raises(ValueError, match="SVG or PDF"):
        answer.save("a.png")
    with pytest.raises(ValueError, match="was not written"):
        solve("8x8", time_limit=0).save("a.svg")
    assert Path("a.svg").read_text(encoding="utf-8") == answer.svg()


def test_drawing_checks_the_answer() -> None:
    answer = solve("3x4")
    answer.save("tour.json")
    assert draw("3x4", answer.tour) == draw("3x4", "tour.json") == answer.svg()
    with pytest.raises(Rejected):
        draw("3x4", answer.tour, closed=True)


def test_a_file_that_fails_is_bad_input() -> None:
    with pytest.raises(ValueError, match=r"cannot read tour\.json") as caught:
        draw("3x4", "tour.json")
    assert isinstance(caught.value, FileNotFoundError)
    with pytest.raises(ValueError, match="cannot write models"):
        solve("3x4").save("models")


def test_a_model_holds_the_whole_problem() -> None:
    puzzle = generate("4x4", piece="wazir", waypoints=True, difficulty="easy")
    puzzle.save("zip.toml")
    assert count("zip.toml") == 1
    problem = Problem(nx.cycle_graph("abcd"), start="a", wall=("a", "b"))
    assert solve(problem.model()).tour == ["a", "d", "c", "b"]


def test_a_booklet_of_my_own_puzzles() -> None:
    text = "1 . .\n. . 6\n\n1 . .\n. . .\n"
    with pytest.raises(ValueError, match="2 grids"):
        Problem(text)
    with pytest.warns(UserWarning, match="puzzle 2 has more than one"):
        key = worksheet(problems(text, piece="wazir"), key=True)
    assert words(key).split().count("5") == 2


def test_a_text_takes_the_place_of_the_numbers() -> None:
    row = Problem("1x3", piece="wazir", start=(0, 2))
    assert solve(row).text("csv", text="Rös-sel-sprung") == "sprung,sel,Rös\n"
    assert "Rös sel sprung" in " ".join(words(draw(row, text="Rös-sel-sprung")).split())


def test_a_graph_is_drawn_at_its_positions() -> None:
    graph = nx.path_graph(3)
    nx.set_node_attributes(graph, {0: (0, 0), 1: "1,0!", 2: [1.0, 2.0]}, "pos")
    assert '1[pos="1.0,0.0"]' in Problem(graph).model()
    assert "pos=" in Problem(nx.grid_2d_graph(2, 2)).model()
    assert "pos=" not in Problem(nx.path_graph(3)).model()


def test_any_picture_is_saved_as_pdf() -> None:
    solve("4x4").save("reason.pdf")
    worksheet(generate("5x5", piece="king", limit=7), title="数字迷宫").save("book.pdf")
    assert b"/Count 1" in Path("reason.pdf").read_bytes()
    assert b"/Count 2" in Path("book.pdf").read_bytes()
    with pytest.raises(ValueError, match="no text"):
        solve("3x4").text("pdf")
