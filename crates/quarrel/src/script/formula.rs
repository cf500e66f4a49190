//! A script's expressions.

use crate::limits;
use crate::math::Random;

/// No value of an expression is larger.
pub(super) const LARGEST: f64 = 1e9;

/// A place among the [`Terms`].
pub(super) type Formula = u32;

#[derive(Clone, Copy, Debug)]
enum Term {
    Number(f64),
    Rank,
    Random,
    /// Counted from 0.
    Parameter(u32),
    Binary(u8, Formula, Formula),
}

#[derive(Debug, Default)]
pub(super) struct Terms(Vec<Term>);

/// What an expression may name.
pub(super) struct Variables<'a> {
    pub rank: f64,
    pub random: &'a mut u64,
    /// The bits of each.
    pub parameters: &'a [u64],
    /// Counts the terms that are worked out.
    pub steps: &'a mut u32,
}

/// Advances the state of a script's random numbers.
#[inline]
pub(super) fn draw(state: &mut u64) -> Random {
    let random = Random::new(*state);
    *state = random.bits();
    random
}

#[inline]
fn apply(sign: u8, left: f64, right: f64) -> f64 {
    match sign {
        b'+' => left + right,
        b'-' => left - right,
        b'*' => left * right,
        b'/' => left / right,
        _ => libm::fmod(left, right),
    }
}

impl Terms {
    /// Finite, and 0 for what is not a number.
    #[inline(always)]
    pub(super) fn value(&self, formula: Formula, variables: &mut Variables) -> f64 {
        let value = match self.0[formula as usize] {
            Term::Number(number) => number,
            _ => self.work_out(formula, variables),
        };
        if value.is_nan() { 0.0 } else { value.clamp(-LARGEST, LARGEST) }
    }

    fn work_out(&self, formula: Formula, variables: &mut Variables) -> f64 {
        match self.0[formula as usize] {
            Term::Number(number) => number,
            Term::Rank => variables.rank,
            Term::Random => draw(variables.random).fraction(),
            // As in libbulletml, one that was not given is 1.
            Term::Parameter(place) => {
                variables.parameters.get(place as usize).map_or(1.0, |&bits| f64::from_bits(bits))
            }
            Term::Binary(sign, left, right) => {
                *variables.steps += 1;
                apply(sign, self.work_out(left, variables), self.work_out(right, variables))
            }
        }
    }

    /// The error is its cause.
    pub(super) fn parse(&mut self, text: &str) -> Result<Formula, String> {
        let mut parser = Parser { terms: self, rest: text.trim(), tokens: 0 };
        let formula = parser.sum()?;
        if parser.rest.is_empty() { Ok(formula) } else { Err(parser.lacks("a sign")) }
    }

    fn add(&mut self, term: Term) -> Formula {
        let known = |formula: Formula| match self.0[formula as usize] {
            Term::Number(number) => Some(number),
            _ => None,
        };
        let folded = match term {
            Term::Binary(sign, left, right) => {
                known(left).zip(known(right)).map(|it| apply(sign, it.0, it.1))
            }
            _ => None,
        };
        self.0.push(folded.map_or(term, Term::Number));
        self.0.len() as Formula - 1
    }
}

struct Parser<'a> {
    terms: &'a mut Terms,
    rest: &'a str,
    tokens: usize,
}

impl Parser<'_> {
    fn lacks(&self, what: &str) -> String {
        match self.rest.chars().take(12).collect::<String>() {
            shown if shown.is_empty() => format!("needs {what} at its end"),
            shown => format!("needs {what} at `{}`", shown.escape_debug()),
        }
    }

    fn skip(&mut self, bytes: usize) {
        (self.rest, self.tokens) = (self.rest[bytes..].trim_start(), self.tokens + 1);
    }

    fn sign(&mut self, among: &[u8]) -> Option<u8> {
        self.rest.bytes().next().filter(|it| among.contains(it)).inspect(|_| self.skip(1))
    }

    fn sum(&mut self) -> Result<Formula, String> {
        self.row(b"+-", |parser| parser.row(b"*/%", Self::factor))
    }

    /// Operands with signs between them, from left to right.
    fn row(
        &mut self,
        signs: &[u8],
        operand: fn(&mut Self) -> Result<Formula, String>,
    ) -> Result<Formula, String> {
        let mut left = operand(self)?;
        while let Some(sign) = self.sign(signs) {
            let right = operand(self)?;
            left = self.terms.add(Term::Binary(sign, left, right));
        }
        Ok(left)
    }

    fn factor(&mut self) -> Result<Formula, String> {
        if self.tokens >= limits::SCRIPT_TERMS {
            return Err(format!("is past the limit of {} terms", limits::SCRIPT_TERMS));
        }
        let term = match self.sign(b"(+-") {
            Some(b'(') => {
                let inner = self.sum()?;
                return self.sign(b")").map(|_| inner).ok_or_else(|| self.lacks("a `)`"));
            }
            Some(b'+') => return self.factor(),
            Some(_) => Term::Binary(b'*', self.terms.add(Term::Number(-1.0)), self.factor()?),
            None => self.word()?,
        };
        Ok(self.terms.add(term))
    }

    fn word(&mut self) -> Result<Term, String> {
        let bytes = self.rest.as_bytes();
        let is_part = |&at: &usize| {
            let follows_exponent = at > 0 && bytes[at - 1].eq_ignore_ascii_case(&b'e');
            let is_sign = b"+-".contains(&bytes[at]) && follows_exponent;
            bytes[at].is_ascii_alphanumeric() || b"$.".contains(&bytes[at]) || is_sign
        };
        let word = &self.rest[..(0..bytes.len()).take_while(is_part).count()];
        let term = match word.strip_prefix('$') {
            Some("rank") => Some(Term::Rank),
            Some("rand") => Some(Term::Random),
            Some(number) => {
                number.parse::<u32>().ok().and_then(|it| it.checked_sub(1)).map(Term::Parameter)
            }
            None => word.parse().ok().filter(|it: &f64| it.is_finite()).map(Term::Number),
        };
        let term = term.ok_or_else(|| self.lacks("a number, `$rank`, `$rand` or a parameter"))?;
        self.skip(word.len());
        Ok(term)
    }
}
