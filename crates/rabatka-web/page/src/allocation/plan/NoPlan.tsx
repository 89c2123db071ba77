import type { SubmitEvent } from "react";
import type { Blame } from "../../../wasm/rabatka_web";
import { Blank, NUMBER } from "../../common/controls";
import type { Solved } from "../useResults";
import type { Editor } from "../work";
import { offers } from "./offers";

interface Props {
  editor: Editor;
  solved: Solved;
  blame: Blame;
}

/** Why there is no plan, with a button for each rule that touches those who fall short. */
export function NoPlan({ editor, solved, blame }: Props) {
  function allowUnlisted(event: SubmitEvent<HTMLFormElement>): void {
    event.preventDefault();
    editor.changeOptions({ unlisted: String(new FormData(event.currentTarget).get("cost")) });
  }

  return (
    <div className="callout bad" role="alert">
      <h3>No plan meets all the rules</h3>
      <p className="sentence">{blame.message}.</p>
      <h4>What you can relax</h4>
      <div className="buttons">
        {offers(solved, blame).map(([words, rules]) => (
          <button key={words} type="button" onClick={() => editor.change({ rules })}>
            {words}
          </button>
        ))}
      </div>
      {blame.allowsPartial && !solved.work.options.unlisted && (
        <form className="fields" onSubmit={allowUnlisted}>
          <Blank
            label="Cost of a pair left empty or not chosen"
            name="cost"
            format={NUMBER}
            className="unlisted"
          />
          <button type="submit">Allow such pairs</button>
        </form>
      )}
    </div>
  );
}
