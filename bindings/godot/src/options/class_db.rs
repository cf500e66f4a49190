//! Telling Godot of a schema's properties, so that scripts, the inspector and the help know them.
//!
//! The `godot` crate registers only properties that are fields of a struct, so these calls go to
//! Godot's C interface. Each class has the methods `_get_option` and `_set_option`.
#![expect(unsafe_code, reason = "the C interface")]

use godot::prelude::*;
use godot::register::info::{PropertyHint, PropertyHintInfo, PropertyInfo, PropertyUsageFlags};
use godot::sys;
use quarrel::options::{Field, Range, Sort};

use super::schema::{Property, Schema};
use crate::space::Space;

/// The slider ends here, though greater numbers can be typed.
const WIDEST_SLIDER: f64 = 100.0;

pub fn register(schema: &Schema) {
    let [class, setter, getter] =
        [schema.class, "_set_option", "_get_option"].map(StringName::from);
    let mut group = None;
    for (index, property) in schema.properties.iter().enumerate() {
        if group.replace(property.group) != Some(property.group) {
            let name = if property.group.is_empty() { "options" } else { property.group };
            let (title, prefix) = (GString::from(name).capitalize(), GString::new());
            // SAFETY: Godot copies the strings during the call, which is made as it starts.
            unsafe {
                sys::interface_fn!(classdb_register_extension_class_property_group)(
                    sys::get_library(),
                    class.string_sys(),
                    title.string_sys(),
                    prefix.string_sys(),
                );
            }
        }
        let info = describe(property, schema.space);
        // SAFETY: as above; `info` owns the strings that its C form points to.
        unsafe {
            sys::interface_fn!(classdb_register_extension_class_property_indexed)(
                sys::get_library(),
                class.string_sys(),
                &info.property_sys(),
                setter.string_sys(),
                getter.string_sys(),
                index as i64,
            );
        }
    }
}

pub fn register_help(schema: &Schema) {
    let member = |it: &Property| {
        let sort = godot::global::type_string(describe(it, schema.space).variant_type.ord().into());
        format!(
            r#"<member name="{}" type="{sort}" setter="" getter="">{}</member>"#,
            it.name,
            help(&it.field)
        )
    };
    let members: String = schema.properties.iter().map(member).collect();
    let page = format!(
        r#"<?xml version="1.0" encoding="UTF-8"?><class name="{}"><members>{members}</members></class>"#,
        schema.class
    );
    // SAFETY: the text is UTF-8 of that length, and the editor has started.
    unsafe {
        sys::interface_fn!(editor_help_load_xml_from_utf8_chars_and_len)(
            page.as_ptr().cast(),
            page.len() as i64,
        );
    }
}

fn help(field: &Field) -> String {
    let prose = field.doc.split("```").next().unwrap_or_default();
    // Links lead to Rust's items, so only their words are kept.
    let mut pieces = prose.split("](");
    let mut text = pieces.next().unwrap_or_default().to_owned();
    text.extend(pieces.map(|it| it.split_once(')').map_or(it, |(_, rest)| rest)));
    text = text.replace(['[', ']', '`', '\n'], "");
    match field.key.unit {
        "" => {}
        unit @ ("m" | "m/s" | "m/s²") => {
            text += &format!(" In {unit}, with pixels for metres in 2D.")
        }
        unit => text += &format!(" In {unit}."),
    }
    text.extend(field.default_text.map(|it| format!(" By default {it}.")));
    text.trim().replace('&', "&amp;").replace('<', "&lt;")
}

fn describe(property: &Property, space: Space) -> PropertyInfo {
    let Field { key, sort, default, .. } = property.field;
    let plain = |variant_type| (variant_type, PropertyHint::NONE, String::new());
    let ranged = |variant_type, step: f64| {
        let (least, most) = match key.range {
            Range::Within(least, most) => (least, most),
            Range::Positive(most) => (step, most),
            Range::Fraction => (0.0, 1.0 - step),
            Range::AtMost(most) => (0.0, most as f64),
            _ => (0.0, f64::INFINITY),
        };
        let is_angle = key.unit.starts_with("rad");
        let (scale, widest) =
            if is_angle { (1f64.to_degrees(), 720.0) } else { (1.0, WIDEST_SLIDER) };
        let (least, most) = (least * scale, most * scale);
        let mut text = format!("{},{},{step}", least.max(-widest), most.min(widest));
        text += if least < -widest { ",or_less" } else { "" };
        text += if most > widest { ",or_greater" } else { "" };
        text += if is_angle { ",radians_as_degrees" } else { "" };
        (variant_type, PropertyHint::RANGE, text)
    };
    let (variant_type, hint, text) = match sort {
        Sort::Number => ranged(VariantType::FLOAT, 1e-6),
        Sort::Curve if default.is_some() => ranged(VariantType::FLOAT, 1e-6),
        Sort::Curve => plain(VariantType::PACKED_VECTOR2_ARRAY),
        Sort::Count => ranged(VariantType::INT, 1.0),
        Sort::Flag | Sort::Table(..) => plain(VariantType::BOOL),
        Sort::Span => plain(VariantType::VECTOR2),
        Sort::Vector => plain(space.pick(VariantType::VECTOR2, VariantType::VECTOR3)),
        Sort::Rotation => plain(space.pick(VariantType::FLOAT, VariantType::QUATERNION)),
        Sort::Layers => {
            let hint = space.pick(PropertyHint::LAYERS_2D_PHYSICS, PropertyHint::LAYERS_3D_PHYSICS);
            (VariantType::INT, hint, String::new())
        }
        Sort::Word(vocabulary) => {
            (VariantType::INT, PropertyHint::ENUM, vocabulary.words.join(","))
        }
        _ => plain(VariantType::INT),
    };
    let may_be_unset = property.default(space).is_nil();
    let checkbox =
        if may_be_unset { PropertyUsageFlags::CHECKABLE } else { PropertyUsageFlags::NONE };
    PropertyInfo {
        variant_type,
        class_name: StringName::default(),
        property_name: property.name.as_str().into(),
        hint_info: PropertyHintInfo { hint, hint_string: text.as_str().into() },
        usage: PropertyUsageFlags::DEFAULT | checkbox,
    }
}
