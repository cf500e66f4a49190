//! Reads `quarrel.h`, in which every item and every field follows its own comment.

type Result<T> = std::result::Result<T, String>;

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
}
