//! The macros that declare options and words.

/// Declares a definition. Each line of it is one option:
///
/// ```text
/// /// What it means, in words that suit every language.
/// @mark name: Type = default, or "the default in words", in "unit" => rule(..).rule(..);
/// ```
///
/// All after the type is optional, and the default is then zero or `None`. The rules are the methods of
/// [`Key`](crate::options::Key). The order is the stored one, so a new option goes last, and its default
/// must be zero or `None`.
///
/// | Mark | The option |
/// |---|---|
/// | `@required` | Must be given |
/// | `@usual` | Must be given, but for its default in scenes |
/// | `@unstored` | Never affects a result, and is not stored |
/// | `@paired` | Is a table, whose setter is written by hand to take its values one by one |
/// | `@other` | Has a setter, but a type that each binding reads by hand |
/// | `@flatten` | Is a definition, whose options count as this one's |
/// | `@inline` | The same, stored with no record of its own, and so last |
/// | `@own` | Is only stored: the rest is written by hand |
/// | `@derived` | Is not even that |
///
/// After the struct's name, `Record` or `Inline` gives its stored form. After its body, `set on` lists
/// the types that get the setters, each with the path of fields that leads to the definition.
#[macro_export]
#[doc(hidden)]
macro_rules! options {
    (
        $(#[doc = $about:literal])*
        #[derive $traits:tt]
        $visibility:vis struct $name:ident $(: $form:ident $(checked by $check:ident)?)? { $($fields:tt)* }
        $(set on $($host:ident [$($path:ident).*]),+;)?
    ) => {
        $crate::options!(@all [[$($about)*] #[derive $traits] $visibility] $name [$($form [$($check)?])?]
            [$($($host [$($path)*])+)?] { $($fields)* });
    };
    (@all $head:tt $name:ident [$($form:ident $check:tt)?] [$($host:ident $path:tt)*] $fields:tt) => {
        $crate::options!(@declare $head $name $fields);
        $($crate::options!(@store $name $form $check $fields);)?
        $($crate::options!(@setters $host $path $fields);)*
    };
    (@declare [[$($about:literal)*] $($head:tt)*] $name:ident {$(
        $(#[doc = $doc:literal])*
        $(@$mark:ident)? $field:ident: $type:tt $(<$inner:tt>)? $(= $default:expr)?
        $(, or $text:literal)? $(, in $unit:literal)? $(=> $($rule:ident $arguments:tt).+)?;
    )*}) => {
        $(#[doc = $about])*
        $($head)* struct $name {
            $($(#[doc = $doc])* pub(crate) $field: $type $(<$inner>)?,)*
        }

        #[allow(unused_variables, reason = "some marks have no use for the key")]
        impl $crate::options::Declared for $name {
            const NAME: &str = stringify!($name);
            const DOC: &str = concat!($($about, "\n"),*);

            #[inline]
            fn blank() -> Self {
                Self { $($field: $crate::options!(@default [$($mark)?] $($default)?),)* }
            }

            #[inline]
            fn fields() -> Vec<$crate::options::Field> {
                let (blank, mut fields) = (Self::blank(), Vec::new());
                $(
                    let key = $crate::options!(@key [$($mark)?] $field [$($unit)?] $($(.$rule $arguments)+)?);
                    let about = (key, concat!($($doc),*), None $(.or(Some($text)))?);
                    $crate::options!(@describe [$($mark)?] fields, about, blank.$field, $type $(<$inner>)?);
                )*
                fields
            }

            fn fill<S: $crate::options::Source>(&mut self, from: &mut S) -> Result<(), S::Error> {
                $(
                    let key = const { &$crate::options!(@key [$($mark)?] $field [$($unit)?] $($(.$rule $arguments)+)?) };
                    $crate::options!(@fill [$($mark)?] self.$field, key, from);
                )*
                Ok(())
            }

            #[inline(always)]
            fn check_ranges(&self) -> $crate::Result<()> {
                $(
                    let key = const { &$crate::options!(@key [$($mark)?] $field [$($unit)?] $($(.$rule $arguments)+)?) };
                    $crate::options!(@check [$($mark)?] self.$field, key);
                )*
                Ok(())
            }
        }

        impl $crate::options::Setting for $name {
            const SORT: $crate::options::Sort =
                $crate::options::Sort::Table(stringify!($name), <Self as $crate::options::Declared>::fields);

            fn read<S: $crate::options::Source>(from: &mut S, key: &$crate::options::Key) -> Result<Option<Self>, S::Error> {
                from.table(key)
            }

            #[inline]
            fn check_range(&self, _: &$crate::options::Key) -> $crate::Result<()> {
                $crate::options::Declared::check_ranges(self)
            }

            #[inline]
            fn numbers(&self) -> Option<[f64; 3]> {
                None
            }

            #[inline]
            #[allow(unused_variables, reason = "all its options may be its own business")]
            fn number_at(&self, path: &str) -> Option<f64> {
                let (name, rest) = path.split_once('.').unwrap_or((path, ""));
                $($crate::options!(@number [$($mark)?] self.$field, $field, [path, name, rest]);)*
                None
            }
        }
    };

    (@default [flatten]) => { $crate::options::Declared::blank() };
    (@default [inline]) => { $crate::options::Declared::blank() };
    (@default $mark:tt) => { Default::default() };
    (@default $mark:tt $default:expr) => { $default };

    (@key $mark:tt $field:ident [$($unit:literal)?] $($rules:tt)*) => {
        $crate::options::Key::new([stringify!($field), concat!(stringify!($field), "_deg")], concat!($($unit)?), $crate::options!(@need $mark)) $($rules)*
    };
    (@need [required]) => { $crate::options::Need::Always };
    (@need [usual]) => { $crate::options::Need::InCode };
    (@need $mark:tt) => { $crate::options::Need::Optional };

    (@describe [own] $fields:ident, $about:ident, $($rest:tt)*) => { let _: (_, _, Option<&str>) = $about; };
    (@describe [derived] $($rest:tt)*) => { $crate::options!(@describe [own] $($rest)*) };
    (@describe [inline] $($rest:tt)*) => { $crate::options!(@describe [flatten] $($rest)*) };
    (@describe [flatten] $fields:ident, $about:ident, $value:expr, $type:ty) => {
        $crate::options!(@describe [own] $fields, $about,);
        $fields.extend(<$type as $crate::options::Declared>::fields());
    };
    (@describe [other] $fields:ident, $about:ident, $value:expr, Option<$type:ident>) => {
        $crate::options!(@describe [other] $fields, $about, $value, $type);
    };
    (@describe [other] $fields:ident, $about:ident, $value:expr, $type:ident) => {
        let ((key, doc, default_text), sort) = ($about, $crate::options::Sort::Other(stringify!($type)));
        $fields.push($crate::options::Field { key, doc, sort, default: None, default_text });
    };
    (@describe $mark:tt $fields:ident, $about:ident, $value:expr, $type:ty) => {
        let ((key, doc, default_text), default) = ($about, $crate::options::Setting::numbers(&$value));
        let sort = match key.range {
            $crate::options::Range::Layers => $crate::options::Sort::Layers,
            _ => <$type as $crate::options::Setting>::SORT,
        };
        $fields.push($crate::options::Field { key, doc, sort, default, default_text });
    };

    (@fill [own] $($rest:tt)*) => {};
    (@fill [derived] $($rest:tt)*) => {};
    (@fill [other] $($rest:tt)*) => {};
    (@fill [inline] $($rest:tt)*) => { $crate::options!(@fill [flatten] $($rest)*) };
    (@fill [flatten] $value:expr, $key:ident, $from:ident) => {
        $crate::options::Declared::fill(&mut $value, $from)?;
    };
    (@fill $mark:tt $value:expr, $key:ident, $from:ident) => {
        if let Some(given) = $crate::options::Setting::read($from, $key)? {
            $value = given;
        }
    };

    (@number [own] $($rest:tt)*) => {};
    (@number [derived] $($rest:tt)*) => {};
    (@number [other] $($rest:tt)*) => {};
    (@number [inline] $($rest:tt)*) => { $crate::options!(@number [flatten] $($rest)*) };
    (@number [flatten] $value:expr, $field:ident, [$path:ident, $name:ident, $rest:ident]) => {
        if let found @ Some(_) = $crate::options::Setting::number_at(&$value, $path) {
            return found;
        }
    };
    (@number $mark:tt $value:expr, $field:ident, [$path:ident, $name:ident, $rest:ident]) => {
        if $name == stringify!($field) {
            return $crate::options::Setting::number_at(&$value, $rest);
        }
    };

    (@check [own] $($rest:tt)*) => {};
    (@check [derived] $($rest:tt)*) => {};
    (@check [other] $($rest:tt)*) => {};
    (@check [paired] $value:expr, $key:ident) => {
        $crate::options::Setting::check_range(&$value, $key).map_err(|error| $key.answer_for(&error))?;
    };
    (@check $mark:tt $value:expr, $key:ident) => { $crate::options::Setting::check_range(&$value, $key)?; };

    (@setters $host:ident $path:tt {$(
        $(#[doc = $doc:literal])*
        $(@$mark:ident)? $field:ident: $type:tt $(<$inner:tt>)? $(= $default:expr)?
        $(, or $text:literal)? $(, in $unit:literal)? $(=> $($rule:ident $arguments:tt).+)?;
    )*}) => {
        impl $host {$(
            $crate::options!(@setter [$($mark)?] [$($inner)? $type] $field $path [
                $(#[doc = $doc])*
                #[doc = ""]
                $(#[doc = concat!("In ", $unit, ".")])?
                #[doc = $crate::options!(@default_doc [$($mark)?] [$($text)?] $($default)?)]
            ]);
        )*}
    };
    (@default_doc [required] $($rest:tt)*) => { "" };
    (@default_doc [usual] $($rest:tt)*) => { "" };
    (@default_doc $mark:tt [$text:literal] $($default:expr)?) => { concat!("By default ", $text, ".") };
    (@default_doc $mark:tt [] $($default:expr)?) => { concat!($("By default `", stringify!($default), "`.")?) };

    (@setter [own] $($rest:tt)*) => {};
    (@setter [derived] $($rest:tt)*) => {};
    (@setter [paired] $($rest:tt)*) => {};
    (@setter [flatten] $($rest:tt)*) => {};
    (@setter [inline] $($rest:tt)*) => {};
    (@setter $mark:tt [Vector $($outer:tt)?] $($rest:tt)*) => {
        $crate::options!(@method value: impl $crate::IntoVector => $crate::math::Vector::of(value), $($rest)*);
    };
    (@setter $mark:tt [DVec3 $($outer:tt)?] $($rest:tt)*) => {
        $crate::options!(@method value: impl $crate::IntoVector => value.into_vector(), $($rest)*);
    };
    (@setter $mark:tt [Quaternion $($outer:tt)?] $($rest:tt)*) => {
        $crate::options!(@method value: impl $crate::IntoRotation => value.into_rotation().to_array(), $($rest)*);
    };
    (@setter $mark:tt [f32 $($outer:tt)?] $($rest:tt)*) => {
        $crate::options!(@method value: f64 => value as f32, $($rest)*);
    };
    (@setter $mark:tt [Curve $($outer:tt)?] $($rest:tt)*) => { $crate::options!(@into Curve, $($rest)*); };
    (@setter $mark:tt [Steer $($outer:tt)?] $($rest:tt)*) => { $crate::options!(@into Steer, $($rest)*); };
    (@setter $mark:tt [Goal $($outer:tt)?] $($rest:tt)*) => { $crate::options!(@into Goal, $($rest)*); };
    (@setter $mark:tt [Layers $($outer:tt)?] $($rest:tt)*) => { $crate::options!(@method value: u32 => value, $($rest)*); };
    (@setter $mark:tt [$type:tt $($outer:tt)?] $($rest:tt)*) => {
        $crate::options!(@method value: $type => value, $($rest)*);
    };
    (@into $type:ident, $($rest:tt)*) => {
        $crate::options!(@method value: impl Into<$crate::$type> => Into::<$crate::$type>::into(value), $($rest)*);
    };
    (@method $value:ident: $type:ty => $held:expr, $field:ident [$($path:ident)*] [$($doc:tt)*]) => {
        $($doc)*
        #[must_use]
        #[inline]
        pub fn $field(mut self, $value: $type) -> Self {
            self $(.$path)* .$field = From::from($held);
            self
        }
    };

    (@store $name:ident $form:ident [$($check:ident)?] {$(
        $(#[doc = $doc:literal])*
        $(@$mark:ident)? $field:ident: $type:tt $(<$inner:tt>)? $(= $default:expr)?
        $(, or $text:literal)? $(, in $unit:literal)? $(=> $($rule:ident $arguments:tt).+)?;
    )*}) => {
        impl $name {
            pub(crate) fn put_fields(&self, to: &mut $crate::codec::Writer) {
                $($crate::options!(@put [$($mark)?] self.$field, to);)*
            }

            pub(crate) fn take_fields(from: &mut $crate::codec::Reader) -> $crate::Result<Self> {
                let value = Self { $($field: $crate::options!(@take [$($mark)?] from, $type $(<$inner>)?),)* };
                $(value.$check()?;)?
                Ok(value)
            }
        }

        $crate::options!(@form $form $name);
    };
    (@put [unstored] $($rest:tt)*) => {};
    (@put [derived] $($rest:tt)*) => {};
    (@put [inline] $value:expr, $to:ident) => { $value.put_fields($to) };
    (@put $mark:tt $value:expr, $to:ident) => { $crate::codec::Stored::put(&$value, $to) };
    (@take [unstored] $($rest:tt)*) => { Default::default() };
    (@take [derived] $($rest:tt)*) => { Default::default() };
    (@take [inline] $from:ident, $type:ty) => { <$type>::take_fields($from)? };
    (@take $mark:tt $from:ident, $type:ty) => { $crate::codec::Stored::take($from)? };
    (@form Record $name:ident) => {
        impl $crate::codec::Stored for $name {
            fn put(&self, to: &mut $crate::codec::Writer) {
                let record = to.begin_record();
                self.put_fields(to);
                to.end_record(record);
            }

            fn take(from: &mut $crate::codec::Reader) -> $crate::Result<Self> {
                let from = &mut from.record()?;
                let value = Self::take_fields(from)?;
                from.finish().map(|()| value)
            }
        }
    };
    (@form Inline $name:ident) => {
        impl $crate::codec::Stored for $name {
            fn put(&self, to: &mut $crate::codec::Writer) {
                self.put_fields(to);
            }

            fn take(from: &mut $crate::codec::Reader) -> $crate::Result<Self> {
                Self::take_fields(from)
            }
        }
    };
}

/// Declares an enum of [`Words`](crate::options::Words). A variant's place is its number, in stored
/// forms and in C, so a new one goes last. After its name, `Stored` gives it a stored form.
#[macro_export]
#[doc(hidden)]
macro_rules! words {
    ($(#[doc = $about:literal])* #[derive $traits:tt] $(#[$attribute:meta])* pub enum $name:ident $(: $stored:ident)? {
        $($(#[doc = $doc:literal])* $(#[default $($nothing:lifetime)?])? $variant:ident = $word:literal,)*
    }) => {
        $(#[doc = $about])*
        #[derive $traits]
        $(#[$attribute])*
        pub enum $name {
            $($(#[doc = $doc])* $(#[default $($nothing)?])? $variant,)*
        }

        impl $crate::options::Words for $name {
            const ALL: &[Self] = &[$(Self::$variant),*];
            const WORDS: $crate::options::Vocabulary = $crate::options::Vocabulary {
                name: stringify!($name),
                doc: concat!($($about, "\n"),*),
                words: &[$($word),*],
                meanings: &[$(concat!($($doc),*)),*],
            };

            #[inline]
            fn number(self) -> usize {
                self as usize
            }
        }

        $(impl $crate::codec::$stored for $name {
            fn put(&self, to: &mut $crate::codec::Writer) {
                to.number(*self as u64);
            }

            fn take(from: &mut $crate::codec::Reader) -> $crate::Result<Self> {
                let number = from.number()?;
                $crate::options::Whole::from_whole(number).ok_or_else(|| $crate::codec::unknown(stringify!($name), number))
            }
        })?

        impl $crate::options::Whole for $name {
            const SORT: $crate::options::Sort = $crate::options::Sort::Word(&<Self as $crate::options::Words>::WORDS);

            #[inline]
            fn from_whole(number: u64) -> Option<Self> {
                <Self as $crate::options::Words>::ALL.get(usize::try_from(number).ok()?).copied()
            }

            #[inline]
            fn to_whole(self) -> u64 {
                self as u64
            }
        }
    };
}
