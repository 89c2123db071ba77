import { asCount, COUNT, Entry } from "../../common/controls";
import { LongTable } from "../../common/LongTable";
import type { Solved } from "../useResults";
import { type Editor, withCount } from "../work";

const QUOTAS = [
  ["minimum", "Minimum"],
  ["capacity", "Capacity"],
] as const;

/** Each job's minimum and capacity, below a line that sets them for all. */
export function JobQuotas({ editor, solved }: { editor: Editor; solved?: Solved }) {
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
            isLabelHidden
            value={rules[quota]?.all}
            format={COUNT}
            onCommit={(text) => editor.changeRules({ [quota]: { all: asCount(text) } })}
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
            isLabelHidden
            value={
              rules[quota]?.own?.find(([other]) => other === name)?.[1] ?? solved?.[quota][job]
            }
            format={COUNT}
            onCommit={(text) => editor.changeRules(withCount(rules, quota, name, asCount(text)))}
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
      items={[undefined, ...(solved?.jobs.entries() ?? [])]}
      keyOf={(job) => job?.[0] ?? "all"}
      cellsOf={(job) => (job ? ofJob(job[1], job[0]) : ofAll)}
    />
  );
}
