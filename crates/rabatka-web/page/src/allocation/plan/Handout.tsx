import { useState } from "react";
import { createPortal, flushSync } from "react-dom";
import { useWindowEvent } from "../../common/useWindowEvent";
import type { Work } from "../work";
import { jobsOf, type Roster } from "./roster";

/** The whole plan on paper, without anybody's costs or ranks. It exists only while printing. */
export function Handout({
  work,
  roster,
  isByJob,
}: {
  work: Work;
  roster: Roster;
  isByJob: boolean;
}) {
  const [isPrinting, setPrinting] = useState(false);
  useWindowEvent("beforeprint", () => flushSync(() => setPrinting(true)));
  useWindowEvent("afterprint", () => setPrinting(false));
  if (!isPrinting) return null;

  const groups = roster.jobs.map(({ index, name, people }) => ({ index, name, people }));
  if (roster.unplaced.length > 0) {
    groups.push({ index: -1, name: "No place", people: roster.unplaced.map(({ name }) => name) });
  }
  return createPortal(
    <article className="handout">
      <h1>The plan {isByJob ? "by job" : "by person"}</h1>
      {work.rules.ties === "lottery" && (
        <p>Ties were decided by lottery number {work.rules.seed}.</p>
      )}
      {isByJob ? (
        groups.map(({ index, name, people }) => (
          <section key={index}>
            <h2>
              {name} ({people.length})
            </h2>
            <ul>
              {people.map((person) => (
                <li key={person}>{person}</li>
              ))}
            </ul>
          </section>
        ))
      ) : (
        <table>
          <thead>
            <tr>
              <th scope="col">Person</th>
              <th scope="col">Job</th>
            </tr>
          </thead>
          <tbody>
            {roster.people
              .filter((person) => person.demand > 0)
              .map((person) => (
                <tr key={person.index}>
                  <td>{person.name}</td>
                  <td>{jobsOf(person)}</td>
                </tr>
              ))}
          </tbody>
        </table>
      )}
    </article>,
    document.body,
  );
}
