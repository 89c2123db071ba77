//! Sets of people and jobs, optional jobs, priorities and the time limit, by flags, columns and limits.

use std::fmt::Write;
use std::fs;

use crate::run::{assign_in as assign, folder_with};

const TABLE: &str = "Name,Team,Turn,Bar,Door,Till\nOla,1,2,1,2,6\nJan,1,,1,4,5\nEwa,2,1.5,1,7,3\n";
const READING: &str = "--layout grid --cost-columns Bar,Door,Till --minimize";

/// The initials of each pair.
fn initials(plan: &str) -> String {
    let pair = |line: &str| line.split(',').take(2).map(|name| &name[..1]).collect::<String>();
    plan.lines().skip(1).map(pair).collect::<Vec<_>>().join(" ")
}

#[test]
fn each_rule_has_its_flag_and_lasts_in_a_rules_file() {
    let folder = folder_with(&[("old.csv", "row,column,cost\nEwa,Door,7\n")]);
    for (flags, expected) in [
        ("", "OD JB ET"),
        ("--capacity 3 --apart Ola,Jan", "OD JB EB"),
        ("--capacity 3 --apart-by Team", "OD JB EB"),
        ("--capacity 2 --together Jan,Ewa", "OD JB EB"),
        ("--capacity 2 --together-by B", "OB JB ET"),
        ("--capacity 3 --demand Ola=2 --clash Bar,Door", "OB OT JB EB"),
        ("--capacity 3,3,0 --mix Team:1=1..", "OD JB EB"),
        ("--capacity 3 --mix Team=..1", "OD JB EB"),
        ("--capacity 3 --minimum 2 --optional", "OB JB EB"),
        ("--capacity 3 --minimum 2 --optional Bar,Till", "OD JD ED"),
        ("--demand 3 --row-minimum Jan=2", "OD JB JT"),
        ("--priority Turn", "OD JT EB"),
        ("--keep old.csv", "OB JT ED"),
        ("--capacity 1,0,2 --objective fairest", "OB JT ET"),
        ("--capacity 1,2,0 --objective firsts", "OD JD EB"),
    ] {
        let plan =
            assign(&folder, &format!("{flags} {READING} --save-rules saved.toml"), TABLE).answer();
        assert_eq!(initials(&plan), expected, "{flags}");
        assert_eq!(assign(&folder, "--rules saved.toml", TABLE).answer(), plan, "{flags}");
    }
}

#[test]
fn a_column_that_a_rule_names_is_no_job() {
    let table = "Name,Turn,Bar,Door\nOla,2,1,5\nJan,1,3,4\n";
    assert_eq!(initials(&assign(&folder_with(&[]), "--priority Turn", table).answer()), "OD JB");
    let table = "First name,Surname,Bar,Door\nOla,Lis,1,2\nJan,Lis,3,1\nOla,Sowa,1,2\n";
    assert_eq!(
        assign(&folder_with(&[]), "--together-by Surname --capacity 2", table).answer(),
        "row,column,cost\nOla Lis,Door,2\nJan Lis,Door,1\nOla Sowa,Bar,1\n"
    );
}

#[test]
fn the_limits_state_rules_which_last_in_a_rules_file() {
    for (limits, flags, expected) in [
        ("Job,Max,Tutor,Max per tutor\nBar,3,Lis,1\nDoor,3,Lis,\nTill,3,,\n", "", "OB JT ET"),
        ("Job,Supervisor,Supervisor limit\nBar,Lis,1\nDoor,Lis,1\nTill,Sowa,2\n", "", "OB ET"),
        (
            "Job,Max,Wing,Most\nBar,3,A,1\nDoor,3,A,1\nTill,3,B,5\n",
            "--group-columns Wing,Most",
            "OB JT ET",
        ),
        ("Job,Max,Tutor,Tutor phone\nBar,3,Lis,1\nDoor,3,Lis,1\nTill,3,Sowa,2\n", "", "OB JB EB"),
        ("Job,Min,Max,Optional\nBar,2,3,yes\nDoor,2,3,no\nTill,2,3,x\n", "", "OD JD ED"),
        (
            "Job,Max,Clashes with\nBar,3,Door\nDoor,3,Bar\nTill,3,\n",
            "--demand Ola=2",
            "OB OT JB EB",
        ),
        (
            "Job,Max,Clash\nBar,3,early\nDoor,3,early\nTill,3,late\n",
            "--demand Ola=2",
            "OB OT JB EB",
        ),
    ] {
        let folder = folder_with(&[("jobs.csv", limits)]);
        let plan = assign(
            &folder,
            &format!("{READING} --limits jobs.csv {flags} --save-rules saved.toml"),
            TABLE,
        )
        .answer();
        assert_eq!(initials(&plan), expected, "{limits}");
        fs::remove_file(folder.path().join("jobs.csv")).unwrap();
        assert_eq!(assign(&folder, "--rules saved.toml", TABLE).answer(), plan, "{limits}");
    }
}

#[test]
fn a_bad_rule_is_named_with_its_entry() {
    let folder = folder_with(&[(
        "jobs.csv",
        "Job,Max,Tutor,Tutor limit\nBar,3,Lis,1\nDoor,3,Lis,2\nTill,3,,\n",
    )]);
    for (flags, message) in [
        ("--apart Ola,Igor", "--apart: the table has no row \"Igor\""),
        ("--clash Bar,bar", "--clash: found \"Bar,bar\", expected two or more different names"),
        ("--mix Team:1=3..2", "--mix `Team:1=3..2`: the least is 3, which is above the most, 2"),
        ("--mix Team:3=1", "nobody has `3` in `Team`"),
        ("--mix Team", "expected a column, a value and a range"),
        ("--together-by House", "no column `House` about its people; it has `Team`, `Turn`"),
        ("--priority Name", "--priority: found \"Ola\" for `Ola`, expected a number"),
        (
            "--capacity 2 --together-by Team --apart Ola,Jan",
            "Ola and Jan must be both together and apart",
        ),
        ("--together-by Team", "the team of Ola has 2 members, and no column takes more than 1"),
        ("--row-minimum 2", "the row minimum of Ola is 2, which is above its demand of 1"),
        ("--time-limit soon", "--time-limit: found \"soon\""),
        ("--optional jobs.csv", "jobs.csv: --optional has taken this file for a job"),
        ("--optional --best 2", "plans cannot be ranked"),
        (
            "--objective fairest --export model.mps",
            "only a problem whose aim is a total can be exported",
        ),
        ("--limits jobs.csv", "(cell D3): the limit of `Lis` is 2, but an earlier line has 1"),
    ] {
        assign(&folder, &format!("{READING} {flags}"), TABLE).assert_fails(2, message);
    }
}

#[test]
fn whoever_has_withdrawn_or_left_holds_nobody_back() {
    let folder = folder_with(&[(
        "rules.toml",
        "version = 1\ntogether = [\"Ola,Igor\", \"Ola,Jan,Maja\"]\n",
    )]);
    let flags = format!("{READING} --capacity 2 --row-minimum 1 --rules rules.toml");
    let outcome = assign(&folder, &flags, TABLE);
    assert!(
        outcome.message.contains("The rules about Maja are passed over"),
        "{}",
        outcome.message
    );
    assert_eq!(initials(&outcome.answer()), "OB JB ET");

    let shown = |format: &str| {
        assign(&folder, &format!("{flags} --demand Ola=0 --optional Door {format}"), TABLE)
    };
    assert!(
        shown("")
            .message
            .ends_with("Everybody has a place.\nWithdrawn: Ola.\nNot running: Door.\n")
    );
    assert!(
        shown("--format table")
            .answer()
            .ends_with("Withdrawn: Ola\nUnmatched columns: Till\nNot running: Door\n")
    );
    assert!(
        shown("--format json")
            .answer()
            .contains(r#""withdrawn": ["Ola"], "not_running": ["Door"]"#)
    );
    assert!(
        shown("--by person")
            .answer()
            .starts_with("person,job,cost,Team,Turn,status\nOla,,,1,2,withdrawn\n")
    );
}

#[test]
fn a_search_that_is_out_of_time_writes_its_best_plan_and_says_so() {
    // People who must each avoid a dozen others are quick to place, and very slow to prove.
    let (mut table, mut rules, mut state) = (String::new(), String::new(), 1_u64);
    let mut below = |end: u64| {
        state = state.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1);
        (state >> 40) % end
    };
    for person in 0..600 {
        writeln!(table, "{}", [(); 10].map(|()| below(10).to_string()).join(" ")).unwrap();
        for _ in 0..7 {
            write!(rules, "\"{person},{}\", ", (person + 1 + below(599)) % 600).unwrap();
        }
    }
    let folder = folder_with(&[("rules.toml", &format!("version = 1\napart = [{rules}]"))]);
    let within = |seconds: u32, more: &str| {
        let flags = format!("--rules rules.toml --capacity 600 -q --time-limit {seconds} {more}");
        assign(&folder, &flags, &table)
    };
    within(0, "").assert_fails(3, "--time-limit of 0 s reached: no plan was found");
    let mut tries = (0..8).map(|doublings| within(1 << doublings, "--format json"));
    let late = tries.find(|outcome| !outcome.output.is_empty()).unwrap();
    let plan: serde_json::Value = serde_json::from_str(&late.output).unwrap();
    let [total, bound, gap] = ["total", "bound", "gap"].map(|key| plan[key].as_i64().unwrap());
    assert_eq!((late.status, &plan["optimal"], total - bound), (Some(3), &false.into(), gap));
    assert!(
        late.message.contains(&format!("is at most {gap} from the best total")),
        "{}",
        late.message
    );
    assert_eq!(plan["pairs"].as_array().unwrap().len(), 600);
}

#[test]
fn every_mix_holds_unless_a_later_one_names_its_people_alike() {
    let plan = |flags: &str| {
        let flags = format!("{READING} --capacity 3,3,0 {flags}");
        assign(&folder_with(&[]), &flags, TABLE)
    };
    assert_eq!(initials(&plan("--mix Team:1=1.. --mix Team=..2").answer()), "OD JB EB");
    assert_eq!(initials(&plan("--mix Team:1=1.. --mix team:1=..2").answer()), "OB JB EB");
    plan("--mix Team:1=2.. --mix Team=..1").assert_fails(2, "no number is in both ranges");
}

#[test]
fn a_rule_that_would_bind_the_wrong_people_or_none_is_refused() {
    let folder =
        folder_with(&[("jobs.csv", "Job,Max,Clashes with\nBar,3,Dorr\nDoor,3,\nTill,3,\n")]);
    assign(&folder, &format!("{READING} --limits jobs.csv"), TABLE)
        .assert_fails(2, "`Dorr`, which is no job; the nearest is `Door`");
    let friends = TABLE.replace("Ola,1,", "Ola,Jan,").replace("Jan,1,", "Jan,Ola,");
    assign(&folder, &format!("{READING} --together-by Team"), &friends)
        .assert_fails(2, "the cell of `Ola` names `Jan`");
}
