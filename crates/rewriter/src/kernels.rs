//! Functions that are `__global__`.
//!
//! As under AMD's compiler, the host's call of a kernel does not run its body but launches it. The
//! body moves to a function of a local class, which takes over the names of the parameters.

use std::ops::Range;

use crate::edits::Edits;
use crate::parameters::{self, List, Parameter};
use crate::scopes::{self, Scope};
use crate::tokens::{Tokens, before};
use crate::{Result, declarators, is_hip};

/// A kernel's definition.
pub struct Kernel {
    qualifier: usize,
    scope: Scope,
    /// The bracket that opens the list.
    parameters: usize,
    braces: (usize, usize),
}

pub fn find(tokens: &Tokens) -> Result<Vec<Kernel>> {
    let mut kernels = Vec::new();
    for (qualifier, scope) in scopes::find(tokens, "__global__") {
        let Some(body) = body(tokens, qualifier)? else { continue };
        let parameters = parameters(tokens, qualifier, body)?;
        let braces = (body, tokens.partner(body)?);
        kernels.push(Kernel { qualifier, scope, parameters, braces });
    }
    Ok(kernels)
}

/// The opening brace, unless this only declares a kernel or repeats the qualifier.
fn body(tokens: &Tokens, qualifier: usize) -> Result<Option<usize>> {
    let mut token = qualifier + 1;
    while !tokens.is_end(token) && tokens.at(token) != "__global__" {
        let next = tokens.after(token)?;
        // Other braces are part of an expression, in a template argument or a constraint.
        if tokens.at(token) == "{" && !matches!(tokens.at(next), ">" | "," | "." | "&" | "|" | "{")
        {
            return Ok(Some(token));
        }
        token = next;
    }
    Ok(None)
}

/// The last round brackets before the body that belong to no attribute or condition.
fn parameters(tokens: &Tokens, qualifier: usize, body: usize) -> Result<usize> {
    let mut token = before(body);
    while token > qualifier {
        if matches!(tokens.at(token), ")" | "]" | "}") {
            token = tokens.partner(token)?;
        }
        let leader = tokens.at(before(token));
        let is_condition = matches!(leader, "noexcept" | "throw" | "requires" | "&" | "|" | "<");
        if tokens.at(token) == "(" && !is_condition && !declarators::is_specifier(leader) {
            return Ok(token);
        }
        token -= 1;
    }
    Err(tokens.error(qualifier, "`__global__` belongs before a function"))
}

/// The angle brackets that start the range. A comparison with `<` leaves them open.
fn template_list(tokens: &Tokens, range: Range<usize>) -> Option<(usize, usize)> {
    let (mut token, mut depth) = (range.start, 0);
    while token < range.end {
        depth += i32::from(tokens.opens_template(token)) - i32::from(tokens.at(token) == ">");
        if depth == 0 {
            return (token > range.start).then_some((range.start, token));
        }
        token = tokens.after(token).ok()?;
    }
    None
}

impl Kernel {
    pub fn launch_when_called(&self, tokens: &Tokens, edits: &mut Edits) -> Result<()> {
        let (opener, closer) = self.braces;
        let brackets = (self.parameters, tokens.partner(self.parameters)?);
        let (mut types, mut declarations, mut arguments) = (Vec::new(), Vec::new(), Vec::new());
        for parameter in parameters::find(tokens, brackets, List::OfFunction)? {
            let (outer, dots) = (self.rename(tokens, edits, &parameter), parameter.dots());
            let inner = if parameter.is_named { tokens.at(parameter.place) } else { "" };
            types.push(format!("::anyroc::Plain<decltype({outer})>{dots}"));
            declarations.push(format!("__attribute__((unused)) decltype({outer}){dots} {inner}"));
            arguments.push(format!("{outer}{dots}"));
        }
        let [types, declarations, arguments] =
            [types, declarations, arguments].map(|it| it.join(", "));

        let name = self.name(tokens)?;
        let literal = format!("\"{}\"", tokens.at(name.start));
        for token in opener..closer {
            if matches!(tokens.at(token), "__func__" | "__FUNCTION__") {
                edits.replace(token, literal.as_str());
            }
        }
        let address = self.address(tokens, edits, name)?.unwrap_or("nullptr".into());
        let start = format!(
            "{{ struct anyroc_code {{ static const char* anyroc_name() {{ return {literal}; }} \
             static void anyroc_body({declarations}) "
        );
        let launch =
            format!("::anyroc::Kernel<anyroc_code, void({types}), {address}>::call({arguments})");
        edits.surround(opener, &start, "");
        edits.surround(closer, "", &format!(" }}; {launch}; }}"));
        Ok(())
    }

    /// Gives a parameter a name that hides nothing, in the rest of the declaration too.
    fn rename(&self, tokens: &Tokens, edits: &mut Edits, parameter: &Parameter) -> String {
        if !parameter.is_named {
            return parameter.name(tokens, edits);
        }
        let (old, new) = (tokens.at(parameter.place), format!("anyroc_{}", parameter.place));
        let is_member = |token| matches!(tokens.at(before(token)), "." | "->" | "::" | "struct");
        let uses = (parameter.place + 1..self.braces.0)
            .filter(|&it| tokens.at(it) == old && !is_member(it));
        uses.chain([parameter.place]).for_each(|token| edits.replace(token, new.as_str()));
        new
    }

    /// Without its scopes, and with the arguments of an explicit specialisation.
    fn name(&self, tokens: &Tokens) -> Result<Range<usize>> {
        let end = self.parameters - usize::from(tokens.at(before(self.parameters)) == ")");
        let arguments =
            (tokens.at(before(end)) == ">").then(|| tokens.template_start(before(end)).ok());
        let name = before(arguments.flatten().unwrap_or(end))..end;
        if !tokens.is_word(name.start) || name.clone().any(|token| is_hip(tokens, token)) {
            return Err(tokens.error(self.qualifier, "`__global__` belongs before a function"));
        }
        Ok(name)
    }

    /// Where the declaration starts. Other braces are part of an expression.
    fn start(&self, tokens: &Tokens) -> Result<usize> {
        let mut start = self.qualifier;
        loop {
            start = match tokens.at(before(start)) {
                ")" | "]" => tokens.partner(before(start))?,
                "}" if matches!(tokens.at(start), ">" | "," | "." | "(") => {
                    tokens.partner(before(start))?
                }
                "" | ";" | "{" | "}" => return Ok(start),
                _ => before(start),
            };
        }
    }

    /// How the kernel's own body names it, if it can.
    fn address(
        &self,
        tokens: &Tokens,
        edits: &mut Edits,
        name: Range<usize>,
    ) -> Result<Option<String>> {
        let start = self.start(tokens)?;
        let keyword = (start..self.qualifier).find(|&token| tokens.at(token) == "template");
        let list = keyword.map(|keyword| template_list(tokens, keyword + 1..self.qualifier));
        // Only a call finds a friend, and a deduced type is not known yet. A member of a class
        // template stands under the class's parameters.
        let rest = list.flatten().map_or(start, |(_, closer)| closer)..name.start;
        if rest.into_iter().any(|token| matches!(tokens.at(token), "friend" | "auto" | "template"))
            || [2, 1].map(|back| tokens.at(name.start.wrapping_sub(back))) == [">", "::"]
        {
            return Ok(None);
        }
        let Some(list) = list.flatten().filter(|_| name.len() == 1) else {
            return Ok(Some(tokens.on_one_line(name)));
        };
        let parameters = parameters::find(tokens, list, List::OfTemplate)?;
        // A pack would take the arguments of those after it.
        if parameters.iter().rev().skip(1).any(|parameter| parameter.is_pack) {
            return Ok(None);
        }
        let arguments: Vec<_> =
            parameters.iter().map(|it| it.name(tokens, edits) + it.dots()).collect();
        Ok(Some(format!("{}<{}>", tokens.at(name.start), arguments.join(", "))))
    }

    /// With its namespaces, unless it is a template or a member.
    pub fn plain_name(&self, tokens: &Tokens) -> Option<String> {
        let Scope::Namespace(path) = &self.scope else { return None };
        let leading = (0..self.qualifier).rev().map(|token| tokens.at(token));
        let is_template = leading
            .take_while(|text| !matches!(*text, ";" | "{" | "}"))
            .any(|text| text == "template");
        let mut first = before(self.parameters);
        while tokens.at(before(first)) == "::" && tokens.is_word(before(before(first))) {
            first -= 2;
        }
        let name: String = (first..self.parameters).map(|token| tokens.at(token)).collect();
        (!is_template && tokens.is_word(before(self.parameters))).then(|| format!("{path}{name}"))
    }
}
