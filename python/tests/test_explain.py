"""`explain` gives a puzzle's steps, its conflict or its safe moves as Python's values."""

import json

import knightsat


def test_the_steps_of_a_generated_puzzle_fill_its_solution() -> None:
    puzzle = knightsat.generate("5x5", piece="king", difficulty="medium", seed=1)
    told = knightsat.explain(puzzle)
    assert (told.status, told.difficulty, told.tours) == ("unique", "medium", [puzzle.solution])
    numbers = puzzle.clues | {step.cell: step.number for step in told.steps}
    assert numbers == {cell: number for number, cell in enumerate(puzzle.solution, 1)}
    assert [step["text"] for step in json.loads(told.json())["steps"]] == [str(step) for step in told.steps]
    hint = knightsat.explain(puzzle, limit=1, spare=False)
    assert (hint.steps, hint.spare) == (told.steps[:1], None)
    assert "Step 1" in hint.svg()


def test_a_zip_keeps_its_chosen_walls_and_is_drawn_move_by_move() -> None:
    puzzle = knightsat.generate("5x5", piece="wazir", waypoints=True, walls=2, difficulty="easy")
    assert "2 walls" in repr(puzzle)
    assert knightsat.count(puzzle, title="stated again") == 1
    assert sum(bool(step.drawn and step.move) for step in knightsat.explain(puzzle).steps) == 24


def test_a_conflict_and_the_safe_moves() -> None:
    told = knightsat.explain("4x4", piece="king", clues={"a1": 1, "d4": 3, "b1": 9})
    assert (told.conflict, told.minimal) == (["--clue 3,0=1", "--clue 0,3=3"], True)
    assert knightsat.explain("3x3", piece="wazir", begin="a1,a2,b2").safe == [(2, 1)]
