import { act } from "../address/changes";
import { changeSettings } from "../address/store";
import { CONTROLS } from "../library/wording";
import { SumHelp } from "../problem/Requirements";
import { Checkbox, type Choices, Segments, Select, TextField } from "../ui/fields";
import { type Question, goalIsSum, hasClasses } from "./question";

const QUESTIONS: Choices = [
  ["tour", "A tour"],
  ["best", "The best"],
  ["count", "Count"],
  ["explain", "Explain"],
];

const GOALS: Choices = [
  ["longest", "The longest path"],
  ["turns", "The fewest turns"],
  ["crossings", "The fewest crossings"],
  ["minimise", "The least of a sum"],
  ["maximise", "The most of a sum"],
];

const SPLITS: Choices = [
  ["", "The total"],
  ["move", "Heat map of moves"],
  ["end", "Heat map of ends"],
  ["visit", "Heat map of visits"],
  ["turns", "Table by turns"],
  ["sum", "Table by a sum"],
];

const set = (option: string) => (value: string | boolean) =>
  act(() => changeSettings({ [option]: value, seconds: "" }));

/** What to ask about the problem. */
export function QuestionForm({ question }: { question: Question }) {
  const sum =
    question.kind === "best"
      ? goalIsSum(question.goal) && question.sum
      : question.kind === "count" && question.by === "sum" && question.sum;
  return (
    <div class="question">
      <Segments
        label="Question"
        choices={QUESTIONS}
        value={question.kind}
        onChange={(kind) => set("ask")(kind === "tour" ? "" : kind)}
      />
      <div class="columns">
        {question.kind === "best" && (
          <Select label="Goal" choices={GOALS} value={question.goal} onChange={set("goal")} />
        )}
        {question.kind === "count" && (
          <Select label={CONTROLS.each} choices={SPLITS} value={question.by} onChange={set("by")} />
        )}
        {question.kind === "count" && hasClasses(question.by) && (
          <Checkbox label={CONTROLS["up-to-symmetry"]} value={question.upToSymmetry} onChange={set("classes")} />
        )}
        {sum && <TextField label={CONTROLS.by} value={sum} onChange={set("sum")} />}
      </div>
      {sum && <SumHelp />}
    </div>
  );
}
