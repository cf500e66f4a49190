//! From a script's elements to its ops.

use std::collections::BTreeMap;

use super::formula::Formula;
use super::program::{Amount, Base, Link, Op, Program};
use super::xml::{self, Element};
use crate::error::Result;
use crate::limits;

/// What each element that holds others may hold.
const CONTENTS: [(&str, &str); 11] = [
    ("bulletml", "action bullet fire"),
    (
        "action",
        "action actionRef fire fireRef repeat changeSpeed changeDirection accel wait vanish",
    ),
    ("fire", "direction speed bullet bulletRef"),
    ("bullet", "direction speed action actionRef"),
    ("repeat", "times action actionRef"),
    ("changeDirection", "direction term"),
    ("changeSpeed", "speed term"),
    ("accel", "horizontal vertical term"),
    ("actionRef", "param"),
    ("fireRef", "param"),
    ("bulletRef", "param"),
];

/// A piece of code that is compiled once, out of line.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Piece {
    /// What a reference calls.
    Callee(usize),
    /// One of the actions of a bullet, or a top action.
    Entry(usize),
}

struct Compiler<'a> {
    elements: &'a [Element],
    /// By the element's name and its label. As in libbulletml, the last counts.
    labels: BTreeMap<(&'a str, &'a str), usize>,
    program: Program,
    /// Until all are compiled, calls and entries name their pieces by their places in this.
    pieces: Vec<Piece>,
    numbers: BTreeMap<Piece, u32>,
    /// The list of each bullet's actions.
    lists: BTreeMap<usize, u32>,
}

fn is_top(element: &Element) -> bool {
    element.name == "action" && element.label.as_ref().is_some_and(|it| it.starts_with("top"))
}

fn check_contents(element: &Element, elements: &[Element]) -> Result<()> {
    let allowed = CONTENTS.iter().find(|it| it.0 == element.name).map_or("", |it| it.1);
    let mut seen = Vec::new();
    for child in element.children.iter().map(|&place| &elements[place]) {
        if !allowed.split(' ').any(|name| name == child.name) {
            return Err(child.fault(format_args!("cannot be in <{}>", element.name)));
        }
        let part = child.name.trim_end_matches("Ref");
        if !matches!(
            (&*element.name, part),
            ("bulletml" | "action", _) | ("bullet", "action") | (_, "param")
        ) {
            if seen.contains(&part) {
                return Err(
                    child.fault(format_args!("is the second <{part}> in its <{}>", element.name))
                );
            }
            seen.push(part);
        }
    }
    Ok(())
}

impl Program {
    pub(super) fn compile(text: &str) -> Result<Self> {
        let elements = &xml::read(text)?[..];
        elements.iter().try_for_each(|it| check_contents(it, elements))?;
        let is_horizontal = match elements[0].sort.as_deref() {
            None | Some("none" | "vertical") => false,
            Some("horizontal") => true,
            Some(_) => {
                return Err(elements[0].fault("must have the type none, vertical or horizontal"));
            }
        };
        let labelled = elements.iter().enumerate();
        let labels =
            labelled.filter_map(|(place, it)| Some(((&*it.name, it.label.as_deref()?), place)));
        let program = Self { is_horizontal, text: text.into(), ..Self::default() };
        let (pieces, numbers, lists) = Default::default();
        let mut compiler =
            Compiler { elements, labels: labels.collect(), program, pieces, numbers, lists };
        for place in (0..elements.len()).filter(|&place| is_top(&elements[place])) {
            let list = compiler.list([place]);
            compiler.program.tops.push(list);
        }
        // Those that nothing uses are checked too.
        elements[0].children.iter().for_each(|&place| _ = compiler.number(Piece::Callee(place)));
        let program = compiler.finish()?;
        match program.tops.len() {
            0 => Err(elements[0].fault("has no <action> whose label starts with `top`")),
            tops if tops > limits::SCRIPT_RUNS => Err(elements[0]
                .fault(format_args!("has more than {} top actions", limits::SCRIPT_RUNS))),
            _ => Ok(program),
        }
    }
}

impl<'a> Compiler<'a> {
    fn finish(mut self) -> Result<Program> {
        let mut starts = Vec::new();
        while let Some(&piece) = self.pieces.get(starts.len()) {
            starts.push(self.program.ops.len() as u32);
            let (Piece::Callee(place) | Piece::Entry(place)) = piece;
            self.element(place)?;
            let (ops, returns) = (&mut self.program.ops, piece == Piece::Callee(place));
            if let Some(Op::Call { link: link @ Link::Back, .. }) =
                ops.last_mut().filter(|_| returns)
            {
                *link = Link::Tail;
            }
            ops.push(if returns { Op::Return } else { Op::End });
            // Each label within a label is compiled once more.
            if ops.len() > limits::SCRIPT_BYTES {
                return Err(self.elements[place].fault("makes the script too long"));
            }
        }
        let Program { ops, entries, .. } = &mut self.program;
        let calls = ops
            .iter_mut()
            .filter_map(|op| if let Op::Call { to, .. } = op { Some(to) } else { None });
        calls.chain(entries.iter_mut().flatten()).for_each(|to| *to = starts[*to as usize]);
        Ok(self.program)
    }

    fn number(&mut self, piece: Piece) -> u32 {
        *self.numbers.entry(piece).or_insert_with(|| {
            self.pieces.push(piece);
            self.pieces.len() as u32 - 1
        })
    }

    fn list(&mut self, actions: impl IntoIterator<Item = usize>) -> u32 {
        let first = self.program.entries.len() as u32;
        for place in actions {
            let number = self.number(Piece::Entry(place));
            self.program.entries.push(Some(number));
        }
        self.program.entries.push(None);
        first
    }

    fn children(
        &self,
        parent: &'a Element,
        name: &'a str,
    ) -> impl Iterator<Item = usize> + use<'a> {
        let elements = self.elements;
        parent.children.iter().copied().filter(move |&place| elements[place].name == name)
    }

    /// The first with one of two names.
    fn needed(&self, parent: &'a Element, [name, other]: [&'a str; 2]) -> Result<usize> {
        let found = self.children(parent, name).chain(self.children(parent, other)).next();
        found.ok_or_else(|| parent.fault(format_args!("lacks its <{name}>")))
    }

    fn formula(&mut self, place: usize) -> Result<Formula> {
        let element = &self.elements[place];
        self.program.terms.parse(&element.text).map_err(|cause| element.fault(cause))
    }

    fn amount(&mut self, place: usize) -> Result<Amount> {
        let element = &self.elements[place];
        let is_direction = element.name == "direction";
        let base = match element.sort.as_deref() {
            None | Some("aim") if is_direction => Base::Aim,
            None | Some("absolute") => Base::Absolute,
            Some("relative") => Base::Relative,
            Some("sequence") => Base::Sequence,
            Some(other) => {
                return Err(
                    element.fault(format_args!("cannot have the type `{}`", other.escape_debug()))
                );
            }
        };
        Ok((base, self.formula(place)?))
    }

    fn optional(&mut self, parent: &'a Element, name: &'a str) -> Result<Option<Amount>> {
        self.children(parent, name).next().map(|place| self.amount(place)).transpose()
    }

    /// The speed and the direction of a `<fire>` or a `<bullet>`.
    fn launch(&mut self, element: &'a Element) -> Result<()> {
        let ops = [
            self.optional(element, "speed")?.map(Op::Speed),
            self.optional(element, "direction")?.map(Op::Direction),
        ];
        self.program.ops.extend(ops.into_iter().flatten());
        Ok(())
    }

    fn reference(&mut self, element: &'a Element) -> Result<Op> {
        let name = element.name.trim_end_matches("Ref");
        let label = element.label.as_deref().ok_or_else(|| element.fault("lacks its label"))?;
        let unknown = || {
            element.fault(format_args!(
                "names `{}`, which no <{name}> has as its label",
                label.escape_debug()
            ))
        };
        let callee = *self.labels.get(&(name, label)).ok_or_else(unknown)?;
        let first = self.program.parameters.len() as u32;
        for &place in &element.children {
            let formula = self.formula(place)?;
            self.program.parameters.push(formula);
        }
        let (piece, link) = match is_top(&self.elements[callee]) {
            true => (Piece::Entry(callee), Link::Away),
            false => (Piece::Callee(callee), Link::Back),
        };
        Ok(Op::Call {
            to: self.number(piece),
            parameters: [first, self.program.parameters.len() as u32],
            link,
        })
    }

    fn element(&mut self, place: usize) -> Result<()> {
        let element = &self.elements[place];
        let term = |it: &mut Self| it.formula(it.needed(element, ["term"; 2])?);
        let op = match &*element.name {
            "action" if element.children.is_empty() => Op::Nothing,
            "action" => return element.children.iter().try_for_each(|&child| self.element(child)),
            "fire" => {
                self.launch(element)?;
                return self.element(self.needed(element, ["bullet", "bulletRef"])?);
            }
            "bullet" => {
                self.launch(element)?;
                // libbulletml runs the actions before those that are referred to.
                let actions: Vec<_> = self
                    .children(element, "action")
                    .chain(self.children(element, "actionRef"))
                    .collect();
                if !actions.is_empty() && !self.lists.contains_key(&place) {
                    let list = self.list(actions);
                    self.lists.insert(place, list);
                }
                Op::Fire(self.lists.get(&place).copied())
            }
            "repeat" => {
                let times = self.formula(self.needed(element, ["times"; 2])?)?;
                self.program.ops.push(Op::Repeat(times));
                let body = self.program.ops.len() as u32;
                self.element(self.needed(element, ["action", "actionRef"])?)?;
                Op::Again(body)
            }
            "changeDirection" => Op::ChangeDirection(
                self.amount(self.needed(element, ["direction"; 2])?)?,
                term(self)?,
            ),
            "changeSpeed" => {
                Op::ChangeSpeed(self.amount(self.needed(element, ["speed"; 2])?)?, term(self)?)
            }
            "accel" => {
                let mut parts =
                    [self.optional(element, "horizontal")?, self.optional(element, "vertical")?];
                if self.program.is_horizontal {
                    parts.reverse();
                }
                Op::Accel(parts, term(self)?)
            }
            "wait" => Op::Wait(self.formula(place)?),
            "vanish" => Op::Vanish,
            _ => self.reference(element)?,
        };
        self.program.ops.push(op);
        Ok(())
    }
}
