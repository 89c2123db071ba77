import { useEffect, useId, useRef, useState } from "react";
import type { Kind, Task } from "../../wasm/rabatka_web";
import { FileButton } from "../common/controls";
import { checkSize, load, save } from "../common/files";
import { Scroller } from "../common/LongTable";
import { News } from "../common/News";
import { Quoted } from "../common/Quoted";
import { useDroppedFiles } from "../common/useDroppedFiles";
import { messageOf, useFailure } from "../common/useFailure";
import { useUnsavedWarning } from "../common/useWindowEvent";
import { Cancelled, type Engine } from "../engine/Engine";
import type { TaskAnswer } from "../engine/worker";
import { TASKS } from "./about";
import { Generate } from "./Generate";
import { InputBox } from "./InputBox";
import { Picture } from "./Picture";
import { Stepper } from "./Stepper";

const SHOWN_BYTES = 20_000;

interface Input {
  text: string;
  /** Whether it is the user's own, and nowhere else. */
  isTyped?: boolean;
  isToBeSolved?: boolean;
}

interface Shown extends TaskAnswer {
  /** The start of the output. */
  excerpt: string;
  pictureUrl: string;
}

/** The answer or the error of just this input. Another input cancels the solve. */
function useAnswer(engine: Engine, task: Task, input: Input): { answer?: Shown; error?: string } {
  const [result, setResult] = useState<{ input: Input; answer?: Shown; error?: string }>();
  useEffect(() => {
    if (!input.isToBeSolved) return;
    let [isRunning, pictureUrl] = [true, ""];
    async function solve(): Promise<Shown> {
      checkSize("The input", input.text.length);
      engine.cancel();
      const found = await engine.run("Solving", (solver) => solver.solveTask(task, input.text));
      pictureUrl = URL.createObjectURL(found.picture);
      return { ...found, pictureUrl, excerpt: await found.output.slice(0, SHOWN_BYTES).text() };
    }
    solve()
      .finally(() => {
        isRunning = false;
      })
      .then(
        (answer) => setResult({ input, answer }),
        (error) => error instanceof Cancelled || setResult({ input, error: messageOf(error) }),
      );
    return () => {
      if (isRunning) engine.cancel();
      URL.revokeObjectURL(pictureUrl);
    };
  }, [engine, task, input]);
  return result?.input === input ? result : {};
}

interface Props {
  engine: Engine;
  task: Task;
  kinds: Kind[];
  isShown: boolean;
}

export function TaskPanel({ engine, task, kinds, isShown }: Props) {
  const about = TASKS[task];
  const [input, setInput] = useState<Input>({ text: about.example });
  const { answer, error } = useAnswer(engine, task, input);
  const [attempt, failure] = useFailure();
  const id = useId();
  const isAtRisk = Boolean(input.isTyped) && input.text.trim() !== "";
  useUnsavedWarning(isAtRisk);

  /** It gives way to whatever is typed in the meantime. */
  function replace(make: () => Promise<string>): void {
    if (isAtRisk && !confirm("Replace the input that you typed?")) return;
    attempt(async () => {
      const text = await make();
      setInput((present) => (present === input ? { text, isToBeSolved: true } : present));
    });
  }
  const open = (file: File) =>
    replace(async () => new TextDecoder().decode((await load(file)).bytes));
  useDroppedFiles(isShown, ([file]) => file && open(file));

  function generate(kind: string, size: number, seed: number): void {
    replace(() => {
      engine.cancel();
      return engine.run("Generating", (solver) => solver.generateTask(task, kind, size, seed));
    });
  }

  return (
    <div className="task">
      <section className="card" aria-label={`${about.title}: the input`}>
        <h2>
          <label htmlFor={id}>Input</label>
        </h2>
        <p className="quiet">{about.story}</p>
        <InputBox
          id={id}
          fileName={`${task}.in`}
          text={input.text}
          onChange={(text) => setInput({ text, isTyped: true })}
        />
        <div className="buttons">
          <button
            type="button"
            className="primary"
            onClick={() => setInput({ ...input, isToBeSolved: true })}
          >
            Solve
          </button>
          <FileButton onPick={open}>Open a .in file</FileButton>
          <button type="button" onClick={() => replace(async () => about.example)}>
            The statement’s example
          </button>
        </div>
        {failure}
        <Generate task={task} kinds={kinds} onGenerate={generate} />
      </section>
      <section className="card" aria-label={`${about.title}: the answer`}>
        <h2>Answer</h2>
        {error && (
          <News className="bad" role="alert">
            <p>
              <Quoted text={error} />
            </p>
          </News>
        )}
        {answer && <Answer task={task} answer={answer} />}
        {!answer && !error && (
          <p className="quiet">Solve an input to see its answer and its picture.</p>
        )}
      </section>
      {answer?.searches && <Stepper key={answer.pictureUrl} searches={answer.searches} />}
    </div>
  );
}

function Answer({ task, answer }: { task: Task; answer: Shown }) {
  const output = useRef<HTMLElement>(null);
  useEffect(() => {
    output.current?.scrollIntoView({ block: "nearest" });
  }, []);
  return (
    <>
      <Scroller ref={output} label="Output" className="text">
        <pre>{answer.excerpt}</pre>
      </Scroller>
      {answer.output.size > SHOWN_BYTES && (
        <p className="quiet">This is only the start. The download has all of it.</p>
      )}
      <Picture url={answer.pictureUrl} description={TASKS[task].picture} />
      <details>
        <summary>The reasoning</summary>
        <Scroller label="The reasoning" className="text">
          <pre>{answer.explanation}</pre>
        </Scroller>
      </details>
      <div className="buttons">
        <button type="button" onClick={() => save(`${task}.out`, answer.output)}>
          Download the output
        </button>
        <button
          type="button"
          onClick={() => save(task === "flip" ? "flip.png" : `${task}.svg`, answer.picture)}
        >
          Download the picture
        </button>
      </div>
    </>
  );
}
