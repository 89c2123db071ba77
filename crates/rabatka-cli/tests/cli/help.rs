use crate::run::rabatka;

fn commands() -> Vec<String> {
    let help = rabatka(&["--help"], "").answer();
    let listed = help.lines().skip_while(|&line| line != "Commands:").skip(1);
    let names = listed.map_while(|line| line.split_whitespace().next());
    let names: Vec<String> = names.filter(|&name| name != "help").map(String::from).collect();
    assert!(names.len() >= 8, "{help}");
    names
}

#[test]
fn every_command_has_an_example() {
    for command in commands() {
        let help = rabatka(&[&command, "--help"], "").answer();
        let examples = help.split_once("\nExample").map_or("", |(_, examples)| examples);
        assert!(examples.contains(&format!("rabatka {command}")), "{help}");
    }
}

#[test]
fn every_shell_completes_every_command() {
    let commands = commands();
    for shell in ["bash", "elvish", "fish", "powershell", "zsh"] {
        let script = rabatka(&["completions", shell], "").answer();
        assert!(commands.iter().all(|command| script.contains(command)), "{shell}");
    }
}

#[cfg(target_os = "linux")]
#[test]
fn bash_offers_the_kinds() {
    let script = rabatka(&["completions", "bash"], "").answer()
        + "COMP_WORDS=(rabatka generate --kind free); COMP_CWORD=3\n"
        + "_rabatka rabatka free --kind; echo \"${COMPREPLY[@]}\"\n";
    let offered = crate::run::run(&mut std::process::Command::new("bash"), script);
    assert_eq!(offered.answer(), "free-spread free-sum\n");
}
