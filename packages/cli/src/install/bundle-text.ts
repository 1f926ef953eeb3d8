import { dirname } from 'node:path';
import { fileURLToPath } from 'node:url';
import { resolvePackage } from '../plugin-source.ts';

/** As much of esbuild as is used. The command does not ship it, and takes the one that the plugin is built with. */
interface Esbuild {
  build(options: object): Promise<{ outputFiles: { text: string }[] }>;
}

interface BuildFault {
  text: string;
  location?: { file: string; line: number } | null;
}

/** Bundled CommonJS packages still `require` Node's own modules. */
const BANNER =
  "import { createRequire as bundleRequire } from 'node:module'; const require = bundleRequire(import.meta.url);";

export async function esbuildOf(entry: string): Promise<Esbuild | undefined> {
  try {
    return (await import(resolvePackage('esbuild', dirname(fileURLToPath(entry))))) as Esbuild;
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code === 'ERR_MODULE_NOT_FOUND') return undefined;
    throw error;
  }
}

function describeFault({ text, location }: BuildFault): string {
  const place = location ? `${location.file}:${location.line}: ` : '';
  const fix = text.startsWith('Could not resolve')
    ? "; check the import, or run npm install in the plugin's folder"
    : '';
  return `${place}${text}${fix}`;
}

/** The module at this URL and all that it imports, as one. The text does not depend on where the files lie. */
export async function bundleText(esbuild: Esbuild, entry: string): Promise<string> {
  const file = fileURLToPath(entry);
  try {
    const { outputFiles } = await esbuild.build({
      absWorkingDir: dirname(file),
      entryPoints: [file],
      bundle: true,
      write: false,
      format: 'esm',
      platform: 'node',
      target: 'node24',
      banner: { js: BANNER },
      // An ES module has neither, and a new package's own build gives a CommonJS dependency both.
      define: { __dirname: 'import.meta.dirname', __filename: 'import.meta.filename' },
      minify: true,
      // For stack traces and error classes.
      keepNames: true,
      lineLimit: 200,
      logLevel: 'silent',
    });
    return outputFiles.map(({ text }) => text).join('');
  } catch (error) {
    const [fault] = (error as { errors?: BuildFault[] }).errors ?? [];
    throw fault ? new Error(describeFault(fault), { cause: error }) : error;
  }
}
