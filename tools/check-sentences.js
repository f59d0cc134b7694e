// Fails if a script has text that would not reach a translator as it should. Text that only looks
// like a sentence is marked with the comment `untranslated` on its line. Paths narrow the check.

import { readFileSync } from "node:fs";
import ts from "typescript";

const CALLS = { gettext: 1, gettextParts: 1, ngettext: 2, pgettext: 2 };
const PROSE = /^\W*[A-Z][a-z']+(?![\w-])|[A-Za-z']{2},? [a-z]{2}|\0 [a-z]{2}|[a-z]{2} \0/;
const NAMES = /^(Atoll|Atoms|Sink'em|Enter|Escape|Arrow|atoll serve --lan|Tab|Home|End|Delete|Backspace)$/;
const FOR_PROGRAMS = /^(class|look|style|d|transform|.*(querySelector(All)?|matches|closest|matchMedia|Error))$/;

const paths = process.argv.length > 2 ? process.argv.slice(2) : ["src/atoll/web/static/js"];
const files = paths.flatMap((path) => (path.endsWith(".js") ? path : ts.sys.readDirectory(path, [".js"])));
const faults = [];

for (const file of files) {
  const source = ts.createSourceFile(file, readFileSync(file, "utf8"), ts.ScriptTarget.Latest, true);
  const lineOf = (node) => source.getLineAndCharacterOfPosition(node.getStart()).line;
  const note = (node, fault) => faults.push(`${file}:${lineOf(node) + 1}: ${fault}`);

  const checkCall = (call, texts) => {
    if (!texts.every(ts.isStringLiteralLike)) return note(call, "needs its English written out");
    if (texts.some((one) => one.getText() !== JSON.stringify(one.text)))
      return note(call, "needs its English in double quotes, with no needless escape");
    const used = new Set(texts.flatMap(({ text }) => text.match(/(?<=\{)\w+(?=\})/g) ?? []));
    const plural = call.expression.getText() === "ngettext";
    if (plural) used.delete("count");
    const parameters = call.arguments[plural ? 3 : 1]?.properties ?? [];
    const given = parameters.map(({ name }) => name?.text).sort();
    if (`${[...used].sort()}` !== `${given}`) note(call, `uses [${[...used]}] and is given [${given}]`);
  };

  const visit = (node) => {
    const name = (ts.isPropertyAssignment(node) ? node.name : node.arguments && node.expression)?.getText();
    if (FOR_PROGRAMS.test(name ?? "")) return;
    if (node.arguments && Object.hasOwn(CALLS, name)) {
      checkCall(node, node.arguments.slice(0, CALLS[name]));
      return node.arguments.slice(CALLS[name]).forEach(visit);
    }
    const text = ts.isTemplateExpression(node)
      ? [node.head, ...node.templateSpans.map(({ literal }) => literal)].map((part) => part.text).join("\0")
      : ts.isStringLiteralLike(node) && node.text;
    const marked = () => source.text.split("\n")[lineOf(node)].includes("untranslated");
    if (text && PROSE.test(text) && !NAMES.test(text) && !marked())
      note(node, `not in a catalogue: ${JSON.stringify(text.slice(0, 60))}`);
    ts.forEachChild(node, visit);
  };
  visit(source);
}

for (const fault of faults) console.error(fault);
process.exitCode = faults.length ? 1 : 0;
