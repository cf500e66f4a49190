using System;
using System.Collections.Generic;
using System.Globalization;
using System.Linq;
using System.Reflection;

namespace Quarrel.Api
{
    /// <summary>Prints a line for each public type and member.</summary>
    internal static class Surface
    {
        private const BindingFlags Own = BindingFlags.Public | BindingFlags.Instance | BindingFlags.Static | BindingFlags.DeclaredOnly;

        private static void Main()
        {
            foreach (var type in typeof(World).Assembly.GetExportedTypes().Where(it => it.Namespace.StartsWith("Quarrel")))
            {
                foreach (var fact in Heads(type).Concat(type.GetMembers(Own).SelectMany(Facts)))
                {
                    Console.WriteLine($"{type.FullName.Substring("Quarrel.".Length)}: {fact}");
                }
            }
        }

        private static IEnumerable<string> Heads(Type type)
        {
            if (type.IsEnum)
            {
                return new[] { $"enum : {Name(type.GetEnumUnderlyingType())}" };
            }
            var sort = type.IsValueType ? "struct" : type.IsInterface ? "interface"
                : type.IsSealed ? (type.IsAbstract ? "static class" : "sealed class") : type.IsAbstract ? "abstract class" : "class";
            var parents = type.GetInterfaces().Append(type.BaseType).Where(it => it?.IsVisible == true && it != typeof(object) && it != typeof(ValueType));
            return parents.Select(it => $"is {Name(it)}").Append(sort);
        }

        private static IEnumerable<string> Facts(MemberInfo member) => member switch
        {
            FieldInfo { IsSpecialName: false, IsLiteral: true } it => new[] { $"{it.Name} = {Text(it.GetRawConstantValue())}" },
            FieldInfo { IsSpecialName: false } it => new[] { $"{it.Name} -> {Name(it.FieldType)}{Static(it.IsStatic)}" },
            EventInfo it => new[] { $"{it.Name} event -> {Name(it.EventHandlerType)}" },
            PropertyInfo it => it.GetAccessors().Select(accessor =>
                $"{it.Name}{Index(it)} {accessor.Name.Substring(0, 3)} -> {Name(it.PropertyType)}{Static(accessor.IsStatic)}"),
            ConstructorInfo it => new[] { $"new({Parameters(it.GetParameters())})" },
            MethodInfo it when !it.IsSpecialName || it.Name.StartsWith("op_") => new[]
            {
                $"{it.Name}{Arguments(it.GetGenericArguments())}({Parameters(it.GetParameters())}) -> {Name(it.ReturnType)}{Static(it.IsStatic)}",
            },
            _ => Array.Empty<string>(),
        };

        private static string Static(bool isStatic) => isStatic ? ", static" : "";

        private static string Index(PropertyInfo property) =>
            property.GetIndexParameters() is { Length: > 0 } index ? $"[{Parameters(index)}]" : "";

        private static string Parameters(ParameterInfo[] parameters) => string.Join(", ", parameters.Select(it =>
        {
            var passing = it.IsOut ? "out " : it.IsIn ? "in " : it.ParameterType.IsByRef ? "ref " : "";
            return $"{passing}{Name(it.ParameterType).TrimEnd('&')} {it.Name}{(it.IsOptional ? " = " + Text(it.DefaultValue) : "")}";
        }));

        private static string Text(object value) => value == null ? "default" : Convert.ToString(value, CultureInfo.InvariantCulture);

        private static string Arguments(Type[] types) => types.Length > 0 ? $"<{string.Join(", ", types.Select(Name))}>" : "";

        private static string Name(Type type) =>
            type.HasElementType ? Name(type.GetElementType()) + (type.IsArray ? "[]" : type.IsPointer ? "*" : "&")
            : Nullable.GetUnderlyingType(type) is Type inner ? Name(inner) + "?"
            : (type.Namespace == "System.Numerics" ? "Numerics." : "") + type.Name.Split('`')[0] + Arguments(type.GetGenericArguments());
    }
}
