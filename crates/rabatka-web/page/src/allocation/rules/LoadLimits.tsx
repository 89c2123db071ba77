import type { ReactNode } from "react";
import { FileButton } from "../../common/controls";
import { load } from "../../common/files";
import { useFailure } from "../../common/useFailure";
import { type Editor, withLimits } from "../work";

export function LoadLimits({ editor, children }: { editor: Editor; children: ReactNode }) {
  const [attempt, failure] = useFailure();
  async function attach(file: File): Promise<void> {
    const limits = await load(file);
    editor.change((work) => withLimits(work, limits));
  }
  return (
    <>
      <FileButton onPick={(file) => attempt(() => attach(file))}>{children}</FileButton>
      {failure}
    </>
  );
}
