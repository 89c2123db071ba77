//! What people write in headings and cells, in English, Polish and a few other languages.
//!
//! Words are listed in lower case and without accents. A heading has a topic only if all its words
//! are known, so "Phone" is a contact and "Phone desk" a job.

use std::collections::HashMap;
use std::sync::LazyLock;

use crate::spelling::{bare, folded};

/// What a heading, or the name of a row, is about. Of its words' topics, the first here wins.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Topic {
    Remark,
    Contact,
    Minimum,
    Capacity,
    Demand,
    /// Something about a person that may be a small number, such as a year or a class.
    Attribute,
    Moment,
    Cost,
    /// A cost of which more is better.
    Score,
    Job,
    Identifier,
    FirstName,
    LastName,
    Person,
    Choice {
        rank: u16,
        /// Whether it cannot well be a job's name, as "Option 1" and "1st" can.
        is_plain: bool,
    },
    Other,
}

const TOPICS: [(Topic, &str); 14] = [
    (
        Topic::Remark,
        "remark remarks note notes comment comments description details feedback reason why \
         uwaga uwagi komentarz komentarze notatki opis uzasadnienie dlaczego bemerkung bemerkungen \
         kommentar commentaire commentaires comentarios",
    ),
    (
        Topic::Contact,
        "email mail address phone telephone tel mobile cell contact username login adres mailowy \
         telefon telefonu komorka kontakt kontaktowy adresse courriel correo telefono",
    ),
    (Topic::Minimum, "min minimum minimums minimal least minimalna minimalnie najmniej mindestens"),
    (
        Topic::Capacity,
        "max maximum maximums most capacity capacities places seats spots spaces slots limit limits \
         cap size quota vacancies openings maks maksimum maksymalna maksymalnie najwyzej miejsc miejsca \
         pojemnosc kapazitat platze capacite plazas capacidad",
    ),
    (
        Topic::Demand,
        "demand demands available needed need needs required wanted headcount many ile liczba ilosc \
         potrzeba potrzebne dostepne wymagana zapotrzebowanie obsada bedarf",
    ),
    (
        Topic::Attribute,
        "year grade class form age gender sex group team house homeroom department semester term \
         level cohort section gpa seniority experience birth dob zip postcode postal status progress \
         finished duration latitude longitude agree consent gdpr rok roku klasa wiek plec grupa \
         zespol dzial semestr poziom srednia staz urodzenia pocztowy zgoda rodo klasse jahrgang \
         alter classe curso edad",
    ),
    (
        Topic::Moment,
        "timestamp time date submitted submission created modified recorded completion sygnatura \
         czasowa znacznik czas czasu data godzina rozpoczecia ukonczenia zgloszenia zeitstempel \
         datum horodateur fecha",
    ),
    (
        Topic::Cost,
        "cost costs price distance penalty weight value hours minutes rank koszt koszty cena \
         odleglosc waga wartosc kosten cout costo",
    ),
    (Topic::Score, "score rating points bid benefit profit utility ocena punkty wynik zysk"),
    (
        Topic::Job,
        "job jobs task tasks project projects shift shifts elective electives course courses role \
         topic workshop activity club option slot position machine column col target destination \
         zadanie zadania projekt projektu zmiana zmian dyzur dyzurow kurs przedmiot temat warsztat \
         zajecia stanowisko praca kolumna aufgabe",
    ),
    (
        Topic::Identifier,
        "id identifier number no nr num lp index code badge card roll uid key unnamed numer indeks \
         indeksu albumu legitymacji dziennika dzienniku pesel identyfikator kod matrikelnummer",
    ),
    (Topic::FirstName, "forename firstname given imie vorname prenom"),
    (Topic::LastName, "surname lastname family nazwisko nachname apellido apellidos"),
    (
        Topic::Person,
        "name names person people who worker workers employee employees staff student students \
         pupil pupils agent volunteer volunteers participant participants applicant candidate \
         respondent member child nickname row source origin osoba osob osoby kto nazwa pracownik \
         pracownika pracownikow uczen ucznia uczniow studenta studentow uczestnik uczestnika \
         uczestnikow wolontariusz dziecka wiersz nom nombre nome jmeno mitarbeiter schuler",
    ),
];

/// Words that add nothing to a topic.
const FILLERS: &str = "what which is are s you your the please enter of in at per and how do e full \
    left remaining start end last first total school study studies response twoje twoj podaj i w \
    na co wolne wolnych studiow ostatniej";
const PLAIN_CHOICE: &str = "choice choices preference preferences pref pick wish wybor wyboru \
    preferencja preferencji wahl wunsch choix voeu opcion eleccion scelta";
const WEAK_CHOICE: &str = "option rank ranked priority favourite favorite opcja priorytet";
const ORDINALS: [&str; 10] = [
    "first top pierwszy pierwsza pierwszego pierwszej erste erster premier primera",
    "second drugi druga drugiego drugiej zweite zweiter deuxieme segunda",
    "third trzeci trzecia trzeciego trzeciej dritte dritter troisieme tercera",
    "fourth czwarty czwarta czwartego czwartej",
    "fifth piaty piata piatego piatej",
    "sixth szosty szosta szostego szostej",
    "seventh siodmy siodma siodmego",
    "eighth osmy osma osmego",
    "ninth dziewiaty dziewiata dziewiatego",
    "tenth dziesiaty dziesiata dziesiatego",
];
const NUMERALS: [&str; 6] = ["i one", "ii two", "iii three", "iv four", "v five", "vi six"];
const ORDINAL_ENDINGS: &str = "st nd rd th szy gi ci ty er eme";
/// First words of a row or column that sums up the others.
const SUMS: &str = "total totals grand subtotal sum suma razem ogolem summe gesamt average \
    mean avg median srednia lacznie";
/// Words that head a column of names, and name nobody.
const CORNERS: &str = "name names id no nr lp number index row rows person people worker workers \
    employee staff student agent volunteer who job task cost costs imie nazwisko nazwa osoba \
    pracownik uczen kto numer koszt nom nombre nome mitarbeiter jmeno unnamed";

fn is_in(list: &str, word: &str) -> bool {
    // The first test is the quick one.
    list.contains(word) && list.split(' ').any(|listed| listed == word)
}

fn is_phrase_in(list: &str, phrase: &str) -> bool {
    list.contains(phrase) && list.split(',').any(|listed| listed == phrase)
}

/// The first words of `text`. "StudentID" and "choice1" are two words each.
fn words_of(text: &str) -> Vec<String> {
    let (mut spaced, mut previous) = (String::new(), ' ');
    for sign in text.chars().take(300) {
        if (previous.is_lowercase() && sign.is_uppercase())
            || previous.is_ascii_digit() != sign.is_ascii_digit()
        {
            spaced.push(' ');
        }
        spaced.push(sign);
        previous = sign;
    }
    let plain = bare(&spaced);
    let words = plain.split(|sign: char| !sign.is_alphanumeric());
    words.filter(|word| !word.is_empty()).map(String::from).collect()
}

impl Topic {
    pub(super) fn of(heading: &str) -> Self {
        let words = words_of(heading);
        let has = |list: &str| words.iter().any(|word| is_in(list, word));
        let asks_why = || has("why reason dlaczego uzasadnienie uzasadnij");
        match (heading.trim_end_matches([':', '.']), rank_in(&words)) {
            ("#" | "Unnamed: 0" | "L.p" | "l.p", _) => Self::Identifier,
            ("from" | "From" | "FROM", _) => Self::Person,
            ("to" | "To" | "TO", _) => Self::Job,
            (_, Some(_)) if has(PLAIN_CHOICE) && asks_why() => Self::Remark,
            (_, Some(rank)) if has(PLAIN_CHOICE) => Self::Choice { rank, is_plain: true },
            (_, Some(rank)) if has(WEAK_CHOICE) || is_only_rank(&words) => {
                Self::Choice { rank, is_plain: false }
            }
            _ if heading.to_lowercase().ends_with(" no.") && !has("job task project") => {
                Self::Identifier
            }
            // What stands in brackets only explains the rest.
            _ => Self::of_words(&words_of(heading.split('(').next().unwrap_or_default())),
        }
    }

    fn of_words(words: &[String]) -> Self {
        /// `None` for a filler.
        static KNOWN: LazyLock<HashMap<&str, Option<Topic>>> = LazyLock::new(|| {
            let topics = TOPICS.iter().map(|&(topic, list)| (Some(topic), list));
            let lists = topics.chain([(None, FILLERS)]);
            lists.flat_map(|(topic, list)| list.split(' ').map(move |word| (word, topic))).collect()
        });
        let topics: Option<Vec<_>> = words.iter().map(|word| KNOWN.get(&**word).copied()).collect();
        let Some(topics) = topics else {
            // "Locker number" and "Nr szafki", but not "Room number 4".
            let is_number = matches!(words, [first, .., last]
                if is_in("number id", last) || (is_in("nr numer", first) && last.len() > 3));
            return if is_number { Self::Identifier } else { Self::Other };
        };
        let topics: Vec<Self> = topics.into_iter().flatten().collect();
        let says = |wanted: &str| words.iter().any(|word| word == wanted);
        let is_first = says("first") || topics.contains(&Self::FirstName);
        let is_last = says("last") || topics.contains(&Self::LastName);
        match topics.iter().copied().min().unwrap_or(Self::Other) {
            Self::Job | Self::Identifier if says("number") && says("of") => Self::Demand,
            Self::Person | Self::FirstName | Self::LastName => match (is_first, is_last) {
                (true, false) => Self::FirstName,
                (false, true) if !(says("name") && says("and")) => Self::LastName,
                _ => Self::Person,
            },
            topic => topic,
        }
    }

    /// Whether a column about this describes a person, and so is neither a job nor a choice.
    pub(super) fn describes_person(self) -> bool {
        self.names_person()
            || matches!(
                self,
                Self::Remark | Self::Contact | Self::Attribute | Self::Moment | Self::Identifier
            )
    }

    pub(super) fn names_person(self) -> bool {
        matches!(self, Self::Person | Self::FirstName | Self::LastName)
    }

    pub(super) fn is_quota(self) -> bool {
        matches!(self, Self::Minimum | Self::Capacity | Self::Demand)
    }
}

/// The rank that `words` mention, if they mention just one. An ordinal goes before other numbers.
fn rank_in(words: &[String]) -> Option<u16> {
    let place = |lists: &[&str], word: &str| lists.iter().position(|list| is_in(list, word));
    let (mut ordinals, mut numbers) = (Vec::new(), Vec::new());
    for (at, word) in words.iter().enumerate() {
        let has_ending = || words.get(at + 1).is_some_and(|next| is_in(ORDINAL_ENDINGS, next));
        // In "Preference for room 2", the number is the room's.
        let is_beside = || {
            let before = words[..at].iter().rfind(|word| !is_in("no nr number", word));
            let mut neighbours = before.into_iter().chain(words.get(at + 1));
            words.len() == 1
                || neighbours.any(|word| is_in(PLAIN_CHOICE, word) || is_in(WEAK_CHOICE, word))
        };
        match word.parse::<usize>() {
            Ok(number) if has_ending() => ordinals.push(number),
            Ok(number) => numbers.extend((number < 1000 && is_beside()).then_some(number)),
            Err(_) => {
                ordinals.extend(place(&ORDINALS, word).map(|at| at + 1));
                numbers.extend(place(&NUMERALS, word).filter(|_| is_beside()).map(|at| at + 1));
            }
        }
    }
    // "Your top 3 electives [2nd choice]".
    if ordinals.len() > 1 && words.iter().any(|word| word == "top") {
        ordinals.remove(0);
    }
    match (&ordinals[..], &numbers[..]) {
        (&[rank], _) | ([], &[rank]) => u16::try_from(rank).ok().filter(|&rank| rank > 0),
        _ => None,
    }
}

fn is_only_rank(words: &[String]) -> bool {
    match words {
        [word] => word != "top" && ORDINALS.iter().any(|list| is_in(list, word)),
        [_, ending] => is_in(ORDINAL_ENDINGS, ending),
        _ => false,
    }
}

/// The rank in a cell such as `2nd`, `Second choice` or `Choice 2`.
pub(super) fn rank(cell: &str) -> Option<u16> {
    let mut words = words_of(Some(cell).filter(|cell| cell.len() <= 30)?);
    let count = words.len();
    words.retain(|word| !is_in(PLAIN_CHOICE, word) && !is_in("rank priority priorytet", word));
    let is_rank = is_only_rank(&words) || (words.len() == 1 && count > 1);
    is_rank.then(|| rank_in(&words)).flatten()
}

/// A word with which people answer a poll.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Answer {
    Yes,
    Maybe,
    No,
    /// A mark that some put for yes and others for no, or a stand-in for a number.
    Unclear,
}

impl Answer {
    pub(super) fn of(cell: &str) -> Option<Self> {
        const ANSWERS: [(Answer, &str); 4] = [
            (Answer::Yes, "yes,y,ok,true,available,can,✓,✔,tak,mogę,prawda,ja,oui,sí"),
            (
                Answer::Maybe,
                "maybe,if need be,if-need-be,if needed,if necessary,(ok),(yes),może,ewentualnie,\
                 w razie potrzeby,vielleicht,peut-être",
            ),
            (
                Answer::No,
                "no,n,false,unavailable,not available,cannot,can't,✗,nie,nie mogę,fałsz,nein,non",
            ),
            (Answer::Unclear, "x,?,+,n/a,na,nan,null,none,tbd,unknown,brak,nd,b/d"),
        ];
        let cell = folded(Some(cell).filter(|cell| cell.len() <= 30)?);
        let found = ANSWERS.iter().find(|(_, list)| is_phrase_in(list, &cell));
        found.map(|&(answer, _)| answer)
    }
}

/// Whether a cell among choices says that there is no further one. `cell` is folded.
pub(super) fn is_no_choice(cell: &str) -> bool {
    const WORDS: &str =
        "none,no choice,nothing,n/a,na,nan,null,--,---,brak,żaden,żadne,nie dotyczy";
    is_phrase_in(WORDS, cell)
}

/// Whether it says that every job will do.
pub(super) fn is_any_choice(cell: &str) -> bool {
    const WORDS: &str = "any,anything,no preference,don't mind,don't care,whatever,dowolny,\
        dowolne,obojętnie,wszystko jedno,bez znaczenia";
    is_phrase_in(WORDS, cell)
}

/// Whether `text` reads like the cell where the names of both sides meet.
pub(super) fn is_corner(text: &str) -> bool {
    let text = bare(&text.chars().take(1000).collect::<String>());
    let mut words =
        text.split(|sign: char| !sign.is_alphanumeric()).filter(|word| !word.is_empty());
    // "Worker 1" and "Worker A" are somebody.
    let is_numbered = words
        .clone()
        .skip(1)
        .any(|word| word.len() == 1 || word.contains(|sign: char| sign.is_ascii_digit()));
    text == "#"
        || text == "unnamed: 0"
        || text.contains('\\')
        || (!is_numbered && words.any(|word| is_in(CORNERS, word)))
}

fn first_word(name: &str) -> String {
    bare(name.split(|sign: char| !sign.is_alphanumeric()).next().unwrap_or_default())
}

pub(super) fn is_sum(name: &str) -> bool {
    is_in(SUMS, &first_word(name))
}

/// Such a row is never a person, whatever follows the word.
pub(super) fn is_capacity(name: &str) -> bool {
    is_in("capacity capacities", &first_word(name))
}

/// Whether `name` is `word` alone, or its plural.
pub(super) fn is_word(name: &str, word: &str) -> bool {
    name.trim_end_matches([':', 's', 'S']).eq_ignore_ascii_case(word)
}

/// "Max" and "Min" are people too.
pub(super) fn may_be_person(name: &str) -> bool {
    is_in("max min maks", &name.to_lowercase())
}

/// Whether a name that we do not know has a word for a quota: "Places in room" or "Max kids", but
/// not "Max Weber".
pub(super) fn mentions_quota(name: &str) -> bool {
    const PLAIN: &str = "places seats spots spaces slots limit maximum minimum capacity miejsc \
        miejsca maksymalna minimalna liczba";
    let mut words = name.split_whitespace();
    let is_short = words.next().is_some_and(|first| {
        may_be_person(first.trim_end_matches('.')) && first != first.to_lowercase()
    });
    (is_short && words.next().is_some_and(|next| next.len() > 3 && next == next.to_lowercase()))
        || words_of(name).iter().any(|word| is_in(PLAIN, word))
}

/// Whether a row of this name surely holds a count for each column.
pub(super) fn is_quota(name: &str) -> bool {
    is_capacity(name) || (Topic::of(name).is_quota() && !may_be_person(name))
}

/// Whether `text` is what a spreadsheet shows for a formula that failed, in any language.
pub(super) fn is_error(text: &str) -> bool {
    let Some(code) = text.strip_prefix('#') else {
        return text.strip_prefix("Err:").is_some_and(|code| code.parse::<u16>().is_ok());
    };
    let is_name = |name: &str| {
        name.len() > 2 && name.chars().all(|sign| sign.is_uppercase() || "/0_".contains(sign))
    };
    is_in("N/A N/D NV", code) || code.strip_suffix(['!', '?']).is_some_and(is_name)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn headings_have_their_topics() {
        let plain = |rank| Topic::Choice { rank, is_plain: true };
        for (topic, headings) in [
            (Topic::Person, &["What is your name?", "Imię i nazwisko", "Student"][..]),
            (Topic::FirstName, &["FirstName", "first_name", "Imię"]),
            (Topic::Identifier, &["Student no.", "Numer albumu", "Lp.", "#", "Locker number"]),
            (Topic::Contact, &["E-mail address", "Nr telefonu", "Phone (optional)"]),
            (Topic::Capacity, &["Max. students", "Number of places", "Liczba miejsc"]),
            (Topic::Demand, &["How many shifts?", "Number of shifts", "Staff needed"]),
            (plain(1), &["1st choice", "Choice #1", "Pierwszy wybór", "Top pick", "I wybór"]),
            (plain(2), &["Your top 3 [2nd choice]", "pref_2", "Przedmiot drugiego wyboru"]),
            (Topic::Remark, &["Why is it your first choice?", "Uwagi"]),
            (
                Topic::Other,
                &[
                    "Phone desk",
                    "Year 7",
                    "Max Weber",
                    "March 2nd",
                    "First aid",
                    "Preference for room 2",
                ],
            ),
        ] {
            for heading in headings {
                assert_eq!(Topic::of(heading), topic, "{heading}");
            }
        }
    }

    #[test]
    fn only_a_whole_cell_is_a_rank() {
        for cell in ["2nd", "2ND", "Second", "2nd choice", "Choice 2", "2. wybór", "drugi"] {
            assert_eq!(rank(cell), Some(2), "{cell}");
        }
        for cell in ["2", "2nd floor", "Option 2", "May 2nd", "choice", "0th"] {
            assert_eq!(rank(cell), None, "{cell}");
        }
    }
}
