import { useRef } from "react";
import { Scroller } from "../common/LongTable";

/** A picture that fills the window when it is pressed. */
export function Picture({ url, description }: { url: string; description: string }) {
  const dialog = useRef<HTMLDialogElement>(null);
  return (
    <>
      <button
        type="button"
        className="picture"
        title="Enlarge the picture"
        onClick={() => dialog.current?.showModal()}
      >
        <img src={url} alt={description} />
        <span className="quiet">Enlarge</span>
      </button>
      <dialog ref={dialog} className="enlarged" aria-label={description}>
        <form method="dialog" className="spread">
          <label className="tick">
            <input type="checkbox" /> Zoom in
          </label>
          <button type="submit">Close</button>
        </form>
        <Scroller label="The picture" className="canvas">
          <img src={url} alt={description} />
        </Scroller>
      </dialog>
    </>
  );
}
