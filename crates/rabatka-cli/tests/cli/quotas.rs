//! Quotas and questions, by the names in a table.

use crate::run::{Outcome, rabatka};

const SHIFTS: &str = "Name,Bar,\"Door, back\",Till\nOla,1,2,4\nJan,1,3,4.5\nEwa,1,5,-\n";

fn assign(flags: &[&str]) -> Outcome {
    rabatka(&[&["assign"], flags].concat(), SHIFTS)
}

/// Each pair as the first letters of its two names.
fn initials(csv: &str) -> String {
    let pair = |line: &str| {
        let (row, rest) = line.split_once(',').unwrap();
        format!("{}{}", &row[..1], &rest.trim_start_matches('"')[..1])
    };
    csv.lines().skip(1).map(pair).collect::<Vec<_>>().join(" ")
}

#[test]
fn each_flag_states_its_rule() {
    for (flags, expected) in [
        (&[][..], "OD JT EB"),
        (&["--capacity", "bar=3"], "OB JB EB"),
        (&["--capacity", "3", "--capacity", "Bar=1,Door, back=2"], "OD JD EB"),
        (&["--capacity", "3", "--minimum", "0,0,1"], "OT JB EB"),
        (&["--capacity", "3", "--demand", "Ewa=2,Jan=0"], "OB EB ED"),
        (&["--capacity", "3", "--group", "Door, back,Bar=2"], "OT JB EB"),
        (&["--fix", "Jan=Bar"], "OT JB ED"),
        (&["--forbid", "Ola=Door, back"], "OT JD EB"),
        (&["--objective", "worst"], "OT JD EB"),
    ] {
        assert_eq!(initials(&assign(flags).answer()), expected, "{flags:?}");
    }
}

#[test]
fn a_table_can_hold_its_own_minimums_and_demands() {
    let table = "Name;Demand;Bar;Till\nOla;2;1 zł;4 zł\nJan;;1 zł;2 zł\nEwa;1;1 zł;3 zł\n\nMinimum;;;2\ncapacity;;3;3\n";
    assert_eq!(initials(&rabatka(&["assign"], table).answer()), "OB OT JT EB");
    assert_eq!(
        initials(&rabatka(&["assign", "--minimum", "Till=0"], table).answer()),
        "OB OT JB EB"
    );
    rabatka(&["assign"], table.replace("Ola;2", "Ola;1,5"))
        .assert_fails(2, "expected a demand: a whole number");
    let as_released =
        rabatka(&["assign", "--keep-totals"], "Name,Bar,demand\nOla,1,2\nminimum,2,1\n");
    assert_eq!(initials(&as_released.answer()), "OB md");
}

#[test]
fn an_earlier_plan_is_kept_where_that_costs_nothing() {
    let (folder, tied) = (tempfile::tempdir().unwrap(), "Name,Bar,Door\nOla,1,1\n=Jan,1,1\n");
    for (name, plan) in [
        ("plan.csv", "row,column,cost\n'=Jan,Bar,1\nLeft,Door,1\n"),
        ("saved.csv", "\u{feff}Row;Column;Cost\r\nOla;Door;1\r\n"),
        ("plan.json", r#"{"total": 1, "pairs": [{"row": "Ola", "column": "Door", "cost": 1}]}"#),
    ] {
        let path = folder.path().join(name);
        std::fs::write(&path, plan).unwrap();
        let kept = rabatka(&["assign", "--prefer", path.to_str().unwrap()], tied).answer();
        assert_eq!(kept, "row,column,cost\nOla,Door,1\n'=Jan,Bar,1\n", "{name}");
        std::fs::write(&path, tied).unwrap();
        assign(&["--prefer", path.to_str().unwrap()]).assert_fails(2, "expected a plan");
    }
}

#[test]
fn a_file_that_is_no_plan_of_this_table_is_pointed_out() {
    let file = tempfile::NamedTempFile::new().unwrap();
    let prefer = |plan: &[u8]| {
        std::fs::write(&file, plan).unwrap();
        assign(&["--prefer", file.path().to_str().unwrap()])
    };
    prefer(b"PK\x03\x04\xff\x00").assert_fails(2, "expected a plan");
    let of_others = prefer(b"row,column,cost\n0,1,1\n");
    assert_eq!(of_others.output, assign(&[]).answer());
    assert!(of_others.message.contains("No pair of"));
}

#[test]
fn why_not_answers_in_the_tables_own_numbers() {
    assert_eq!(
        assign(&["--why-not", "Ola=Till"]).answer(),
        "Ola could have Till, but the plan would be worse by 0.5. Ola would move from Door, back to \
         Till. Jan would move from Till to Door, back.\n"
    );
    let json = assign(&["--why-not", "Jan=Till", "--limit", "4.25", "--format", "json"]).answer();
    let answer: serde_json::Value = serde_json::from_str(&json).unwrap();
    assert_eq!((&answer["reason"], &answer["extra"]), (&"worse".into(), &0.25.into()));
    assert_eq!(
        answer["added"],
        serde_json::json!([{"row": "Jan", "column": "Till"}, {"row": "Ewa", "column": "Bar"}])
    );
}

#[test]
fn the_best_plans_are_numbered() {
    let best =
        |format| rabatka(&["assign", "--best", "5", "--format", format], "1 2\n4 3\n").answer();
    assert_eq!(best("csv"), "plan,row,column,cost\n1,0,0,1\n1,1,1,3\n2,0,1,2\n2,1,0,4\n");
    let plans: serde_json::Value = serde_json::from_str(&best("json")).unwrap();
    assert_eq!(
        (&plans[0]["total"], &plans[1]["total"], plans.get(2)),
        (&4.into(), &6.into(), None)
    );
    assert!(best("table").contains("Total: 4\n\nPlan 2\n"));
}

#[test]
fn a_bad_rule_is_named() {
    for (flags, status, message) in [
        (
            &["--minimum", "-1"][..],
            2,
            "--minimum: found \"-1\", expected a whole number, 0 or more",
        ),
        (&["--demand", "1,2"], 2, "there are 2 demands for 3 rows"),
        (
            &["--demand", "Ola"],
            2,
            "--demand: found \"Ola\", expected a whole number, or a name with one",
        ),
        (&["--demand", "Ola=-1"], 2, "--demand for \"Ola\": found \"-1\""),
        (&["--demand", "Ola=2,ola=0"], 2, "--demand for \"ola\": it is both 2 and 0"),
        (
            &["--capacity", "3000000000", "--minimum", "4000000000"],
            2,
            "is 4000000000, which is above its capacity of 3000000000",
        ),
        (&["--capacity", "Cafe=2"], 2, "--capacity: the table has no column \"Cafe\""),
        (&["--minimum", "Bar=2"], 2, "the minimum of Bar is 2, which is above its capacity of 1"),
        (&["--group", "Bar,Till=1", "--group", "Till=1"], 2, "Till is in two groups"),
        (&["--group", "Bar,Cafe=1"], 2, "--group: the table has no column \"Cafe\""),
        (&["--fix", "Ewa=Till"], 2, "the fixed pair of Ewa and Till is forbidden"),
        (
            &["--fix", "Ola=Bar", "--forbid", "Ola=Bar"],
            2,
            "the fixed pair of Ola and Bar is forbidden",
        ),
        (&["--why-not", "Ola"], 2, "expected a row and a column, as in Ola=Bar"),
        (&["--objective", "worst", "--limit", "1"], 2, "exclude each other"),
        (&["--capacity", "3", "--minimum", "Till=3"], 1, "Ola and Jan can fill only 2: 1 short.\n"),
        (&["--capacity", "3", "--demand", "3"], 1, "Ewa needs 3 places, and can get only 2 in"),
    ] {
        assign(flags).assert_fails(status, message);
    }
}
