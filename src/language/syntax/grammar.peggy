// The grammar of rule text and of dice. It builds the trees of tree.ts; blocks.ts then nests lines by their indent.
// Once a rule has seen its first token it refuses, and never backs up, so parsing takes linear time.

{
  const { at, missing, nested, knownAt, closedAt, refuseDice, refuseNumbers } = options;
  let depth = 0;
  let knownEnd = 0;
  const placed = (fields, start = range().start, end = range().end) =>
    ({ ...fields, at: at(start), text: input.slice(start, end) });
  const literal = (value) => placed({ kind: "literal", value, parts: [] });
  const operation = (operator, parts, start, end) => placed({ kind: "operation", operator, parts }, start, end);
  const chain = (first, rest) =>
    rest.reduce((left, { operator, right }) => operation(operator, [left, right.value], undefined, right.end), first);
  const prefixed = (prefixes, operand) =>
    prefixes.reduceRight((inner, { operator, start }) =>
      operator === "negate" && typeof inner.value === "number"
        ? placed({ ...inner, value: 0 - inner.value }, start)
        : operation(operator, [inner], start), operand);
  const ended = (value) => ({ value, end: range().end });
  const dice = (count, { form, numbers, compared }) => {
    if (compared && count.value !== 1) refuseDice.compared(range().start, text(), compared);
    return placed({ kind: "dice", form, parts: [count, ...numbers.map((number) => number ?? literal(1))] });
  };
}

// Statements

Lines = Line|.., "\n"|

Line
  = indent:$Space* heads:(@Head _)* statement:Statement? _ Comment? (&"\n" / End)
    { return { indent, heads, statement, at: at(range().start + indent.length) }; }

Head
  = (Else _ If / "elif"i Stop) _ value:Expression Colon { return placed({ kind: "else if", value }); }
  / Else Colon { return placed({ kind: "else" }); }
  / kind:$(If / "while"i Stop / "repeat"i Stop) !(_ Assign) _ value:Expression Colon
    { return placed({ kind: kind.toLowerCase(), value }); }
  / !Assigning "table"i Stop _ value:Expression Colon { return placed({ kind: "table", value }); }
  / "for"i Stop _ name:Identifier _ (In / &{ missing(offset(), "`in` and a list"); }) _ value:Expression Colon
    { return placed({ kind: "for", name, value }); }
  / heading:Held|1.., _ "," _| _ (":" / &{ missing(offset(), "a colon after the row's heading"); })
    { return placed({ kind: "row", heading }); }

// What a table's row holds

Held
  = Word
  / least:RowNumber _ (".." / Minus / "—") _ most:(RowNumber / &{ missing(offset(), "the range's last number"); }) { return { least, most }; }
  / least:RowNumber _ ("+" / "or"i Space+ ("more"i / "higher"i) Stop) { return { least, most: Infinity }; }
  / most:RowNumber _ "or"i Space+ ("less"i / "lower"i) Stop { return { least: -Infinity, most }; }
  / number:RowNumber { return { least: number, most: number }; }

RowNumber = sign:Minus? digits:$[0-9]+ { return digits === "00" ? 100 : sign ? 0 - digits : Number(digits); }

Colon = _ (":" / &{ missing(offset(), "a colon"); })

Statement
  = &Assigning name:(Known / Identifier) places:(_ @Index)* _ start:Here operator:Assign _ value:Expression
    {
      if (operator === "=") refuseNumbers.sign(start, name);
      return placed({ kind: "assign", name, places, operator, value });
    }
  / "nothing"i Stop { return placed({ kind: "nothing" }); }
  / "break"i Stop { return placed({ kind: "break" }); }
  / "end"i Space+ "step"i Stop { return placed({ kind: "end step" }); }
  / "say"i Stop _ pieces:Saying { return placed({ kind: "say", pieces }); }
  / Identifier (_ Skipped)* _ &{ missing(offset(), "=, += or -="); }
  / [^\n#] { missing(offset(), "a statement, such as `name = 1` or `if …:`"); }

Assign = "+=" / Minus "=" { return "-="; } / @"=" !"="

Assigning = (Known / Identifier) (_ Skipped)* _ Assign
Skipped = &"[" &{ return (knownEnd = closedAt(offset())) > 0; } (&{ return offset() < knownEnd; } .)+
Index = OpenList __ @Expression CloseList

Saying
  = Quote @($(!Quote [^{\n])+ / Inserted)* (Quote / Unquoted)
  / "'" @($[^'{\n]+ / Inserted)* ("'" / Unquoted)
  / &{ missing(offset(), 'words in quotes, as in `say "a good day"`'); }

Inserted = "{" _ @Expression _ ("}" / &{ missing(offset(), "a closing brace"); })

// Expressions, from loosest to tightest

WholeExpression = __ @Expression __ End
WholeItem = __ @ListItem __ End

Expression
  = cases:Case|1.., _ Else _|
    {
      for (const { condition, end } of cases.slice(0, -1)) if (!condition) missing(end, "`if` and a condition before `else`");
      return cases.reduceRight((otherwise, { value, condition, start }) =>
        condition ? operation("if", otherwise ? [condition, value, otherwise] : [condition, value], start) : value, null);
    }

Case = value:Or condition:(_ If _ @Or)? { return { value, condition, ...range() }; }

Or = first:And rest:(_ "or"i Stop _ right:(value:And { return ended(value); }) { return { operator: "or", right }; })*
  { return chain(first, rest); }

And = first:Not rest:(_ "and"i Stop _ right:(value:Not { return ended(value); }) { return { operator: "and", right }; })*
  { return chain(first, rest); }

Not = prefixes:(!Known "not"i Stop _ { return { operator: "not", start: offset() }; })* operand:Comparison
  { return prefixed(prefixes, operand); }

Comparison
  = first:Side rest:(_ @Comparator _ @Side)*
    {
      const sides = [first, ...rest.map(([, side]) => side)];
      const within = rest.find(([sign]) => sign.endsWith("in"));
      for (const [index, { start, end }] of sides.entries())
        refuseNumbers.range(start, input.slice(start, end), sides[index === 0 ? 1 : index - 1]?.value.text);
      if (rest.length === 0) return first.value;
      if (within && rest.length > 1) refuseNumbers.chain(within[1].start);
      if (within) return operation(within[0], [first.value, within[1].value]);
      return placed({ kind: "comparison", comparators: rest.map(([sign]) => sign), parts: sides.map(({ value }) => value) });
    }

Side = first:Sum last:(_ ".." _ @Sum)? { return { value: last ? operation("..", [first, last]) : first, ...range() }; }

Comparator
  = ("==" / "=" ![<>]) { return "=="; }
  / ("!=" / "≠") { return "!="; }
  / AtMost / AtLeast / @"<" !">" / ">"
  / In { return "in"; }
  / "not"i Space+ In { return "not in"; }

Sum = first:Product rest:(_ operator:("+" / Minus) _ right:(value:Product { return ended(value); }) { return { operator, right }; })*
  { return chain(first, rest); }

Product = first:Signed rest:(_ operator:Times _ right:(value:Signed { return ended(value); }) { return { operator, right }; })*
  { return chain(first, rest); }

Times = ("*" !"*" / "×") { return "*"; } / ("/" !"/" / "÷") { return "/"; } / "mod"i Stop { return "mod"; }

Signed = powers:(prefixes:Sign* start:Here base:Item { return { prefixes, start, base }; })|1.., _ "^" _|
  {
    return powers.reduceRight((exponent, { prefixes, start, base }) =>
      prefixed(prefixes, exponent ? operation("^", [base, exponent], start) : base), null);
  }

Sign = sign:("+" / Minus) _ { return { operator: sign === "-" ? "negate" : "number", start: offset() }; }

Item = first:Value rest:(_ right:(value:Index { return ended(value); }) { return { operator: "item", right }; })*
  { return chain(first, rest); }

Value
  = name:Known { return placed({ kind: "name", name, parts: [] }); }
  / count:Whole roll:Roll { return dice(count, roll); }
  / Number
  / inner:Bracketed roll:Roll? { return roll ? dice(inner, roll) : { ...inner, text: text() }; }
  / &BareDice roll:Roll { return dice(literal(1), roll); }
  / OpenList __ parts:(&"]" { return []; } / Items) CloseList { return placed({ kind: "list", parts }); }
  / word:Word { return literal(word); }
  / truth:$("true"i / "false"i) Stop { return literal(truth.toLowerCase() === "true"); }
  / !Keyword name:Identifier parts:(_ Open __ @Items Close)?
    { return placed(parts ? { kind: "call", name, parts } : { kind: "name", name, parts: [] }); }
  / &{ missing(offset(), "a value, such as a number, a name or dice"); }

ListItem = first:Expression item:(_ "of"i Stop _ @Expression)? { return item ? operation("of", [first, item]) : first; }

Items
  = first:ListItem rest:(__ @Here "," __ ![\])] @ListItem)* (__ ",")?
    {
      refuseNumbers.commas(rest.map(([offset]) => offset));
      return [first, ...rest.map(([, item]) => item)];
    }
Bracketed = Open __ @Expression Close
Open = "(" { nested(++depth, offset()); }
OpenList = "[" { nested(++depth, offset()); }
Close = __ ")" { depth--; } / _ &{ missing(offset(), "a closing )"); }
CloseList = __ "]" { depth--; } / _ &{ missing(offset(), "a comma or a closing ]"); }

// Dice

BareDice = "d"i ([%(] / ([0-9]+ / "f"i) (Modifier [0-9]*)* Stop)
Modifier = "ro"i / "rr"i / "r"i / "k"i [hl]i? / "d"i [hl]i? / "cs"i / "x"i

Roll
  = "d"i die:Die reroll:Reroll? explode:Explode? keep:Keep? count:Count? RollEnd
    {
      const form = { die: die.kind, reroll: reroll?.form, explode: explode?.form, keep: keep?.form, count: count?.test };
      const plain = !(reroll || explode || keep || count);
      const numbers = [die.sides, reroll?.number, explode?.number, keep?.number, count?.number];
      return { form, numbers, compared: plain && /^(?:[<>=≤≥]=?) *[\p{L}\p{N}]*/u.exec(input.slice(range().end))?.[0] };
    }

Die
  = "%" { return { kind: "plain", sides: literal(100) }; }
  / "f"i { return { kind: "fudge", sides: literal(3) }; }
  / "66" ![0-9] { return { kind: "d66", sides: literal(66) }; }
  / sides:Amount { return { kind: "plain", sides }; }
  / &{ missing(offset(), "the die's sides, as in 2d6 or 2d(size)"); }

Reroll
  = word:$("ro"i / "rr"i) test:NeededTest { return { form: { once: word.toLowerCase() === "ro", test: test.test }, number: test.number }; }
  / "r"i test:$([<>=]* [0-9]*) { refuseDice.reroll(offset(), test); }

Explode
  = Bang compound:Bang? test:Test? { return { form: { compound: compound !== null, test: test?.test }, number: test?.number }; }

Bang = "!" !"="

Keep
  = word:$("k"i [hl]i? / "d"i [hl]i) number:Amount?
    { return { form: { drop: /^d/i.test(word), highest: !/l/i.test(word) }, number }; }

Count = "cs"i @NeededTest

NeededTest = Test / &{ missing(offset(), "a test with no spaces, such as 1, <=2 or >=8"); }

Test
  = test:(AtMost / AtLeast) number:(Amount / &{ missing(offset(), "a number with no space before it, or (a value in brackets)"); })
    { return { test, number }; }
  / number:Amount { return { test: "==", number }; }
  / sign:[<>] _ number:$[0-9]* { refuseDice.strict(offset(), sign, number); }

RollEnd
  = "x"i number:$[0-9]* { refuseDice.times(offset(), number); }
  / &(Letter / Bang) &{ refuseDice.modifier(offset()); }
  / ""

Amount = Whole / Bracketed

// Tokens

Whole = [0-9]+ { return literal(Number(text())); }
Number = ([0-9]+ ("_" [0-9]+)* ("." [0-9]+)? / "." [0-9]+) ("e"i [+-]? [0-9]+)? { return literal(Number(text().replaceAll("_", ""))); }
Word = Quote @$(!Quote [^\n])* (Quote / Unquoted) / "'" @$[^'\n]* ("'" / Unquoted)
Quote = ["“”„]
Unquoted = &{ missing(offset(), "a closing quote"); }

Known = &{ return (knownEnd = knownAt(offset())) > offset(); } @$(&{ return offset() < knownEnd; } .)+
Identifier = $(Letter NamePart* ("." Letter NamePart*)*)
Keyword = ("if"i / "else"i / "elif"i / "and"i / "or"i / "not"i / "mod"i) Stop
If = "if"i Stop
In = "in"i Stop
Else = "else"i Stop
Here = "" { return offset(); }
Stop = !NamePart
Letter = [\p{L}]
NamePart = [\p{L}\p{M}\p{N}_]

Minus = [-−–] { return "-"; }
AtMost = ("<=" / "≤") { return "<="; }
AtLeast = (">=" / "≥") { return ">="; }

End = !. / &{ missing(offset(), "the end of the line"); }
Comment = "#" [^\n]*
Space = [ \t\r\u00a0]
_ = (Space / &{ return options.startRule !== "Lines"; } (Comment / "\n"))*
__ = (Space / Comment / "\n")*
