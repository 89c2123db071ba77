import { useId } from "react";
import { FileButton } from "../common/controls";
import { MAX_MEGABYTES } from "../common/files";
import { News } from "../common/News";
import { Quoted } from "../common/Quoted";
import { noteOn, type Resumed } from "./arrival";
import { EXAMPLES } from "./examples";
import type { Work } from "./work";

interface Props {
  text: string;
  resumed?: Resumed;
  onType: (text: string) => void;
  onFiles: (...files: File[]) => void;
  onText: (text: string) => void;
  onExample: (work: Work) => void;
  onForget: () => void;
}

export function Start({ text, resumed, onType, onFiles, onText, onExample, onForget }: Props) {
  const id = useId();
  return (
    <div className="start">
      <h1>Work out who goes where</h1>
      <p className="lead">
        Bring a form’s export, a rota or a grid of costs, and get the best possible plan. Your
        browser does the work, so no name is ever uploaded.
      </p>
      {resumed && (
        <News key={noteOn(resumed)} className="spread" role="status">
          <p>
            <Quoted text={noteOn(resumed)} /> <strong>Now bring today’s table.</strong>
          </p>
          <button type="button" onClick={onForget}>
            Forget it
          </button>
        </News>
      )}
      <div className="ways">
        <div className="drop">
          <h2>Drop a file here</h2>
          <p className="quiet">CSV, xlsx or ods, up to {MAX_MEGABYTES} MB</p>
          <FileButton className="primary" takesSeveral onPick={onFiles}>
            Choose a file
          </FileButton>
          <p className="quiet">To go on with earlier work, add its workbook.</p>
        </div>
        <div className="card paste">
          <h2>
            <label htmlFor={id}>Or paste cells from a spreadsheet</label>
          </h2>
          <textarea
            id={id}
            value={text}
            placeholder={"Name\t1st choice\t2nd choice\nOla\tDrama\tChoir\nJan\tDrama\tLatin"}
            spellCheck={false}
            wrap="off"
            onChange={(event) => onType(event.target.value)}
          />
          <button type="button" disabled={!text.trim()} onClick={() => onText(text)}>
            Read these cells
          </button>
        </div>
      </div>
      <h2>Or start from an example</h2>
      <div className="examples">
        {EXAMPLES.map(({ title, story, work }) => (
          <button key={title} type="button" onClick={() => onExample(work)}>
            <strong>{title}</strong> <span className="quiet">{story}</span>
          </button>
        ))}
      </div>
    </div>
  );
}
