import ts from 'typescript';
import { programOf } from '../pack/compile.ts';
import { libraries } from '../pack/workspace.ts';

/** Longer constants are resources and plugins, whose types docs/reference shows better. */
const MOST_LINES_OF_A_CONSTANT = 40;

function nameOf(statement: ts.Statement): string | undefined {
  // The constant that it names is reported in its place.
  if (ts.isExportAssignment(statement)) return undefined;
  const declaration = ts.isVariableStatement(statement)
    ? statement.declarationList.declarations[0]
    : statement;
  return ts.getNameOfDeclaration(declaration as ts.Declaration)?.getText();
}

function identifiersIn(node: ts.Node): string[] {
  return ts.isIdentifier(node) ? [node.text] : node.getChildren().flatMap(identifiersIn);
}

function textOf(statement: ts.Statement): string {
  const lines = statement
    .getText()
    .replace(/^(export )?(declare )?/, '')
    .replace(/import\("[^"]+"\)\./g, '')
    .split('\n');
  const isInferred = ts.isVariableStatement(statement) && lines.length > MOST_LINES_OF_A_CONSTANT;
  return isInferred ? `${lines[0]} /* from its schema */` : lines.join('\n');
}

class Declarations {
  readonly program = programOf(libraries(), { declaration: true, removeComments: true, noCheck: true });
  readonly #checker = this.program.getTypeChecker();
  readonly #emitted = new Map<ts.SourceFile, readonly ts.Statement[]>();

  /** What a file exports, and after it the types of the same package that only show through those. */
  reportOf(entry: string, folder: string): string {
    const module = this.#checker.getSymbolAtLocation(this.program.getSourceFile(entry) as ts.Node);
    const exported = this.#checker.getExportsOfModule(module as ts.Symbol);
    const names = new Map(exported.map((symbol) => [this.#original(symbol), symbol.name]));
    const reached = new Set(names.keys());
    const blocks = [];
    for (const symbol of reached) {
      const file = symbol.declarations?.[0]?.getSourceFile();
      const name = names.get(symbol);
      if (!file || !(name || file.fileName.startsWith(`${folder}/src/`))) continue;
      const declared = symbol.name === 'default' ? '_default' : symbol.name;
      for (const statement of this.#statementsOf(file).filter((each) => nameOf(each) === declared)) {
        blocks.push({
          order: `${name ? 0 : 1}${declared}`,
          text: `${name ? 'export ' : ''}${textOf(statement)}`,
        });
        for (const identifier of identifiersIn(statement)) {
          const type = this.#checker.resolveName(identifier, file, ts.SymbolFlags.Type, true);
          if (type) reached.add(this.#original(type));
        }
      }
    }
    blocks.sort((left, right) => left.order.localeCompare(right.order, 'en'));
    return blocks.map(({ text }) => text).join('\n');
  }

  #original(symbol: ts.Symbol): ts.Symbol {
    return symbol.flags & ts.SymbolFlags.Alias ? this.#checker.getAliasedSymbol(symbol) : symbol;
  }

  #statementsOf(file: ts.SourceFile): readonly ts.Statement[] {
    if (!this.#emitted.has(file)) {
      const keep: ts.WriteFileCallback = (name, text) => {
        this.#emitted.set(file, ts.createSourceFile(name, text, ts.ScriptTarget.Latest, true).statements);
      };
      this.program.emit(file, keep, undefined, true);
    }
    return this.#emitted.get(file) ?? [];
  }
}

/** The text of one report for each library, by its path in the repository. */
export function apiReports(): Map<string, string> {
  const declarations = new Declarations();
  const reports = libraries().map(({ folder, manifest, entries }): [string, string] => {
    const sections = [...entries].map(
      ([name, entry]) => `\n## ${name}\n\n\`\`\`ts\n${declarations.reportOf(entry, folder)}\n\`\`\`\n`,
    );
    const head =
      '# Public API\n\nWritten by `make api`. A name without `export` shows only through another.\n';
    return [`api/${manifest.name.replace('@coxswain/', '')}.md`, head + sections.join('')];
  });
  return new Map(reports);
}
