import { useVirtualizer, type Virtualizer } from "@tanstack/react-virtual";
import { type KeyboardEventHandler, type ReactNode, type Ref, useRef } from "react";
import { rove } from "./rove";

export const LINE_PIXELS = 34;

/** The pixels that the items before and after the visible ones would take. */
export function gapsAround(virtualizer: Virtualizer<HTMLElement, Element>): [number, number] {
  const items = virtualizer.getVirtualItems();
  const { scrollMargin } = virtualizer.options;
  const [start, end] = [items[0]?.start ?? scrollMargin, items.at(-1)?.end ?? scrollMargin];
  return [start - scrollMargin, virtualizer.getTotalSize() - (end - scrollMargin)];
}

export function Gap({ height }: { height: number }) {
  return <tr aria-hidden style={{ height }} />;
}

export function Head({ headings }: { headings: string[] }) {
  return (
    <thead>
      <tr aria-rowindex={1}>
        {[...headings.entries()].map(([place, heading]) => (
          <th key={place} scope="col">
            {heading}
          </th>
        ))}
      </tr>
    </thead>
  );
}

export function Scroller(props: {
  ref?: Ref<HTMLElement>;
  label: string;
  className: string;
  onKeyDown?: KeyboardEventHandler<HTMLElement>;
  children: ReactNode;
}) {
  const className = `scroller ${props.className}`;
  return (
    <section
      ref={props.ref}
      className={className}
      aria-label={props.label}
      // biome-ignore lint/a11y/noNoninteractiveTabindex: the arrow keys scroll what has the focus.
      tabIndex={0}
      onKeyDown={props.onKeyDown ?? rove}
    >
      {props.children}
    </section>
  );
}

interface Props<Item> {
  label: string;
  className: string;
  headings: string[];
  items: Item[];
  keyOf: (item: Item) => number | string;
  cellsOf: (item: Item) => ReactNode;
}

/** A table that holds only the lines in view. It is one Tab stop, so its controls must be none. */
export function LongTable<Item>({
  label,
  className,
  headings,
  items,
  keyOf,
  cellsOf,
}: Props<Item>) {
  const scroller = useRef<HTMLElement>(null);
  const lines = useVirtualizer({
    count: items.length,
    getScrollElement: () => scroller.current,
    estimateSize: () => LINE_PIXELS,
    overscan: 4,
  });
  const [above, below] = gapsAround(lines);
  return (
    <Scroller ref={scroller} label={label} className={className}>
      <table aria-rowcount={items.length + 1}>
        <Head headings={headings} />
        <tbody>
          <Gap height={above} />
          {lines.getVirtualItems().map(({ index }) => {
            const item = items[index] as Item;
            return (
              <tr
                key={keyOf(item)}
                ref={lines.measureElement}
                data-index={index}
                aria-rowindex={index + 2}
              >
                {cellsOf(item)}
              </tr>
            );
          })}
          <Gap height={below} />
        </tbody>
      </table>
    </Scroller>
  );
}
