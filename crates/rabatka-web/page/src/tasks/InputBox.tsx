import { type ClipboardEvent, useMemo } from "react";
import { save } from "../common/files";
import { Scroller } from "../common/LongTable";
import { counted } from "../common/words";

/** A browser takes seconds to select or edit a much longer text. */
const MOST_LINES = 500;
const MOST_CHARACTERS = 100_000;
const SHOWN_CHARACTERS = 3_000;

function linesOf(text: string): number {
  let lines = 1;
  for (
    let end = text.indexOf("\n");
    end >= 0 && end + 1 < text.length;
    end = text.indexOf("\n", end + 1)
  )
    lines++;
  return lines;
}

const isLong = (text: string) => text.length > MOST_CHARACTERS || linesOf(text) > MOST_LINES;

interface Props {
  id: string;
  fileName: string;
  text: string;
  onChange: (text: string) => void;
}

/** A task's input. A long one is held like a file, of which only the start is shown. */
export function InputBox({ id, fileName, text, onChange }: Props) {
  const lines = useMemo(() => isLong(text) && linesOf(text), [text]);

  function paste(event: ClipboardEvent<HTMLTextAreaElement>): void {
    const { selectionStart, selectionEnd } = event.currentTarget;
    const next =
      text.slice(0, selectionStart) +
      event.clipboardData.getData("text/plain") +
      text.slice(selectionEnd);
    if (!isLong(next)) return;
    event.preventDefault();
    onChange(next);
  }

  if (!lines) {
    return (
      <textarea
        id={id}
        value={text}
        rows={9}
        wrap="off"
        spellCheck={false}
        onPaste={paste}
        onChange={(event) => onChange(event.target.value)}
      />
    );
  }
  return (
    <>
      <Scroller label="The start of the input" className="text">
        <pre>{text.slice(0, SHOWN_CHARACTERS)}</pre>
      </Scroller>
      <div className="spread">
        <p className="quiet">This is only the start of {counted(lines, "line")}.</p>
        <div className="buttons">
          <button type="button" onClick={() => save(fileName, text)}>
            Download the input
          </button>
          <button type="button" onClick={() => onChange("")}>
            Clear it
          </button>
        </div>
      </div>
    </>
  );
}
