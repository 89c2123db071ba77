import { COUNT, Entry } from "../../common/controls";
import { LongTable } from "../../common/LongTable";
import type { Solved } from "../useResults";
import type { Editor } from "../work";
import { typedCount, withCount } from "./entries";

const QUOTAS = [
  ["minimum", "Minimum"],
  ["capacity", "Capacity"],
] as const;

/** Each job's minimum and capacity, below a line that sets them for all. */
export function JobQuotas({
  editor,
  jobs,
  solved,
}: {
  editor: Editor;
  jobs: string[];
  solved?: Solved;
}) {
  const { rules } = editor.work;

  const ofAll = (
    <>
      <th scope="row">
        <strong>All jobs</strong>
      </th>
      {QUOTAS.map(([quota, word]) => (
        <td key={quota}>
          <Entry
            label={`${word} of all jobs`}
            isInList
            value={typedCount(rules, quota)}
            format={COUNT}
            onCommit={(text) => editor.changeRules({ [quota]: text ? [text] : [] })}
          />
        </td>
      ))}
    </>
  );

  const ofJob = (name: string, job: number) => (
    <>
      <th scope="row">{name}</th>
      {QUOTAS.map(([quota, word]) => (
        <td key={quota}>
          <Entry
            label={`${word} of ${name}`}
            isInList
            value={typedCount(rules, quota, name) ?? solved?.[quota][job]}
            format={COUNT}
            onCommit={(text) => editor.changeRules(withCount(rules, quota, name, text))}
          />
        </td>
      ))}
    </>
  );

  return (
    <LongTable
      label="The jobs’ limits"
      className="quotas"
      headings={["Job", "Minimum", "Capacity"]}
      items={[undefined, ...jobs.entries()]}
      keyOf={(job) => job?.[0] ?? "all"}
      cellsOf={(job) => (job ? ofJob(job[1], job[0]) : ofAll)}
    />
  );
}
