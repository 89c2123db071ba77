import { useDeferredValue, useMemo, useState } from "react";
import { Segments } from "../../common/controls";
import { LongTable } from "../../common/LongTable";
import { matching } from "../../common/search";
import { listed, ordinal } from "../../common/words";
import { type Job, jobsOf, type Person, type Roster } from "./roster";

export type View = "people" | "jobs" | "unplaced";

const MOST_NAMES_IN_A_JOB = 1000;

interface Props {
  roster: Roster;
  hasChoices: boolean;
  view: View;
  onView: (view: View) => void;
  onPerson: (person: Person) => void;
}

/** The plan by person or by job, with a search. */
export function Lists({ roster, hasChoices, view, onView, onPerson }: Props) {
  const [search, setSearch] = useState("");
  const sought = useDeferredValue(search);
  const people = useMemo(() => {
    const all = { people: roster.people, unplaced: roster.unplaced, jobs: [] }[view];
    return matching(all, sought, ({ name, seats }) =>
      [name, ...seats.map((seat) => seat.job)].join("\n"),
    );
  }, [roster, view, sought]);
  const jobs = useMemo(
    () =>
      matching(view === "jobs" ? roster.jobs : [], sought, (job) =>
        [job.name, ...job.people].join("\n"),
      ),
    [roster, view, sought],
  );

  const ofPerson = (person: Person) => (
    <>
      <th scope="row">
        <button type="button" className="link" tabIndex={-1} onClick={() => onPerson(person)}>
          {person.name}
        </button>
      </th>
      {[...roster.headings.keys()].map((period) => (
        <td key={period} className={person.seats.length === 0 ? "quiet" : undefined}>
          {jobsOf(person, period)}{" "}
          {person.seats.some((seat) => seat.period === period && seat.isPinned) && (
            <small className="tag">pinned</small>
          )}
        </td>
      ))}
      {hasChoices && (
        <td>{person.seats.map(({ choice }) => (choice ? ordinal(choice) : "none")).join(", ")}</td>
      )}
      <td>{person.seats.map((seat) => seat.cost).join(", ")}</td>
    </>
  );
  const ofJob = (job: Job) => (
    <>
      <th scope="row">{job.name}</th>
      <td>
        {job.people.length} of {job.capacity}
      </td>
      <td className={job.isRunning ? undefined : "quiet"}>
        {job.isRunning ? listed(job.people, MOST_NAMES_IN_A_JOB) : "Not running"}
      </td>
    </>
  );

  return (
    <>
      <div className="spread">
        <Segments
          label="Show the plan"
          value={view}
          items={[
            ["people", "By person"],
            ["jobs", "By job"],
            ["unplaced", `No place (${roster.unplaced.length})`],
          ]}
          onPick={onView}
        />
        <input
          type="search"
          aria-label="Find a person or a job"
          placeholder="Find a person or a job"
          value={search}
          onChange={(event) => setSearch(event.target.value)}
        />
      </div>
      {people.length + jobs.length === 0 ? (
        <p className="quiet nothing">
          {sought ? "Nothing matches the search." : "Nobody is without a place."}
        </p>
      ) : view === "jobs" ? (
        <LongTable
          key={view}
          label="The plan by job"
          className="by-job"
          headings={["Job", "Filled", "People"]}
          items={jobs}
          keyOf={(job) => job.index}
          cellsOf={ofJob}
        />
      ) : (
        <LongTable
          key={view}
          label="The plan by person"
          className={roster.headings.length > 1 ? "timetable" : "by-person"}
          headings={["Person", ...roster.headings, ...(hasChoices ? ["Choice"] : []), "Cost"]}
          items={people}
          keyOf={(person) => person.index}
          cellsOf={ofPerson}
        />
      )}
    </>
  );
}
