export const MAX_MEGABYTES = 20;
const PASTED = "pasted.txt";

/** An input, held in memory so that a later change on the disk cannot alter the plan. */
export interface Source {
  id: number;
  name: string;
  bytes: Uint8Array<ArrayBuffer>;
  /** Whether the user has it as a file of this name. */
  isOnDisk: boolean;
}

let lastId = 0;

export function checkSize(name: string, bytes: number): void {
  if (bytes <= MAX_MEGABYTES * 1e6) return;
  throw new Error(
    `\`${name}\` has ${Math.ceil(bytes / 1e5) / 10} MB, and this page takes up to ` +
      `${MAX_MEGABYTES} MB. The command line takes larger inputs.`,
  );
}

export function sourceOf(name: string, content: string | Source["bytes"]): Source {
  const bytes = typeof content === "string" ? new TextEncoder().encode(content) : content;
  return { id: ++lastId, name, bytes, isOnDisk: false };
}

export function pasted(text: string): Source {
  const source = sourceOf(PASTED, text);
  checkSize(PASTED, source.bytes.length);
  return source;
}

export async function load(file: File): Promise<Source> {
  checkSize(file.name, file.size);
  return { ...sourceOf(file.name, new Uint8Array(await file.arrayBuffer())), isOnDisk: true };
}

/** Its name without the extension. */
export function stemOf({ name }: Source): string {
  return name.replace(/\.[^.]*$/, "");
}

export function save(name: string, content: BlobPart): void {
  const link = document.createElement("a");
  link.href = URL.createObjectURL(new Blob([content], { type: "application/octet-stream" }));
  link.download = name;
  link.click();
  // Some browsers read the link only after the user has answered a question.
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}
