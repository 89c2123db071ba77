import { type ComponentProps, useEffect, useRef } from "react";

/** An answer or an error, which scrolls into view as it appears. Another `key` makes it new. */
export function News({ className = "", ...attributes }: ComponentProps<"div">) {
  const box = useRef<HTMLDivElement>(null);
  useEffect(() => {
    box.current?.scrollIntoView({ block: "nearest" });
    // The control that led here may be gone, and the keyboard needs a place to go on from.
    if (document.activeElement === document.body) box.current?.focus({ preventScroll: true });
  }, []);
  return <div ref={box} className={`callout news ${className}`} tabIndex={-1} {...attributes} />;
}
