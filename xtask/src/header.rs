//! Reads `quarrel.h`, in which every item and every field follows its own comment.

use crate::process::Result;

/// A field, a parameter, an alias, or a function's name and result.
pub(crate) struct Variable {
    pub doc: String,
    pub name: String,
    pub base: String,
    pub is_pointer: bool,
    pub is_const: bool,
}

pub(crate) struct Constant {
    pub doc: String,
    pub name: String,
    pub value: String,
}

#[derive(Default)]
pub(crate) struct Struct {
    pub doc: String,
    pub name: String,
    pub fields: Vec<Variable>,
}

pub(crate) struct Function {
    pub result: Variable,
    pub parameters: Vec<Variable>,
}

#[derive(Default)]
pub(crate) struct Header {
    pub constants: Vec<Constant>,
    pub aliases: Vec<Variable>,
    pub structs: Vec<Struct>,
    pub functions: Vec<Function>,
}

impl Variable {
    fn new(doc: &str, declaration: &str) -> Result<Self> {
        let spaced = declaration.replace('*', " ");
        let words: Vec<_> = spaced.split_whitespace().filter(|word| *word != "const").collect();
        let [base, name] = words[..] else {
            return Err(format!("cannot read {declaration:?} in the C header"));
        };
        Ok(Self {
            doc: doc.into(),
            name: name.into(),
            base: base.into(),
            is_pointer: declaration.contains('*'),
            is_const: declaration.trim_start().starts_with("const "),
        })
    }
}

impl Header {
    pub(crate) fn new(text: &str) -> Result<Self> {
        let mut header = Self::default();
        let mut open: Option<Struct> = None;
        for (comment, code) in text.split("/**").skip(1).filter_map(|it| it.split_once("*/")) {
            let lines = comment.lines().map(|line| line.trim().trim_start_matches('*').trim());
            let doc = lines.filter(|line| !line.is_empty()).collect::<Vec<_>>().join(" ");
            let code = code.trim();
            let (statement, rest) = code.split_once(';').unwrap_or((code, ""));
            if let Some(mut item) = open.take() {
                item.fields.push(Variable::new(&doc, statement)?);
                match rest.trim().strip_prefix("} ").and_then(|rest| rest.split_once(';')) {
                    Some((name, _)) => header.structs.push(Struct { name: name.into(), ..item }),
                    None => open = Some(item),
                }
            } else if let ["#define", name, value, ..] =
                code.split_whitespace().collect::<Vec<_>>()[..]
            {
                header.constants.push(Constant { doc, name: name.into(), value: value.into() });
            } else if code == "typedef struct {" {
                open = Some(Struct { doc, ..Struct::default() });
            } else if let Some(alias) = statement.strip_prefix("typedef ") {
                header.aliases.push(Variable::new(&doc, alias)?);
            } else if !code.starts_with("static inline") {
                let (result, list) = statement.split_once('(').unwrap_or((statement, ""));
                let list = list.trim_end_matches(')').split(',').filter(|it| *it != "void");
                let parameters = list.map(|it| Variable::new("", it)).collect::<Result<_>>()?;
                header
                    .functions
                    .push(Function { result: Variable::new(&doc, result)?, parameters });
            }
        }
        Ok(header)
    }

    /// The function that fills a definition with its defaults.
    pub(crate) fn init_of(&self, name: &str) -> Option<&str> {
        let fills = |it: &&Function| {
            it.result.name.starts_with("quarrel_init_") && it.parameters[0].base == name
        };
        self.functions.iter().find(fills).map(|it| it.result.name.as_str())
    }

    /// A definition that points to others, which C# keeps in a class until the call.
    pub(crate) fn is_class(&self, name: &str) -> bool {
        let points = |it: &Struct| it.name == name && it.fields.iter().any(|it| it.is_pointer);
        self.init_of(name).is_some() && self.structs.iter().any(points)
    }

    pub(crate) fn is_handle(&self, name: &str) -> bool {
        let aliases = |it: &Variable| it.name == name && it.base == "QuarrelHandle";
        name == "QuarrelHandle" || self.aliases.iter().any(aliases)
    }

    /// The enum that a constant belongs to, and its name there.
    pub(crate) fn member_of<'a>(&'a self, constant: &'a str) -> Option<(&'a str, &'a str)> {
        let by_prefix = self.aliases.iter().find_map(|alias| {
            let prefix = alias.doc.split_once("one of `").or(alias.doc.split_once("One of `"));
            Some((alias.name.as_str(), constant.strip_prefix(prefix?.1.split_once("*`")?.0)?))
        });
        // Statuses share no prefix. They are numbered in one run, from `QUARREL_OK`.
        let run = self.constants.iter().skip_while(|it| it.name != "QUARREL_OK").enumerate();
        let mut statuses = run.take_while(|(index, it)| it.value == index.to_string());
        let is_status = statuses.any(|(_, it)| it.name == constant);
        by_prefix.or(is_status.then_some(("QuarrelStatus", constant.strip_prefix("QUARREL_")?)))
    }
}
