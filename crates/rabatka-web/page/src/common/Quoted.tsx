import { createElement, Fragment } from "react";

/** A message of the library, which puts what it quotes from a file between backticks. */
export function Quoted({ text }: { text: string }) {
  const parts = text.split(/`([^`]*)`/);
  const shown = parts.map((part, index) => (index % 2 ? createElement("q", null, part) : part));
  return createElement(Fragment, null, ...shown);
}
