import { execFile } from 'node:child_process';
import { createHash } from 'node:crypto';
import { createReadStream } from 'node:fs';
import { mkdir, mkdtemp, rename, rm, writeFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { pipeline } from 'node:stream/promises';
import { promisify } from 'node:util';
import type { ImageSettings } from './dockerfile.ts';

export interface Image {
  /** With a tag. */
  name: string;
  /** The folder that holds the image's files. In the image they belong to root. */
  root: string;
  settings: ImageSettings;
}

// The same files always give the same bytes, and so the same image id.
const REPRODUCIBLE = ['--sort=name', '--mtime=@0', '--owner=0', '--group=0', '--numeric-owner'];

/** Writes an image of one layer in the format of `docker save`. The file appears whole or not at all. */
export async function writeArchive({ name, root, settings }: Image, file: string): Promise<void> {
  await mkdir(dirname(file), { recursive: true });
  const scratch = await mkdtemp(`${file}.`);
  const inScratch = (part: string): string => join(scratch, part);
  try {
    await tar(root, ['.'], inScratch('layer.tar'));
    const config = {
      os: 'linux',
      architecture: process.arch === 'x64' ? 'amd64' : process.arch,
      config: settings,
      rootfs: { type: 'layers', diff_ids: [await digestOf(inScratch('layer.tar'))] },
    };
    const manifest = [{ Config: 'config.json', RepoTags: [name], Layers: ['layer.tar'] }];
    await writeFile(inScratch('config.json'), JSON.stringify(config));
    await writeFile(inScratch('manifest.json'), JSON.stringify(manifest));
    await tar(scratch, ['manifest.json', 'config.json', 'layer.tar'], inScratch('image.tar'));
    await rename(inScratch('image.tar'), file);
  } finally {
    await rm(scratch, { recursive: true });
  }
}

async function tar(folder: string, members: string[], file: string): Promise<void> {
  const paths = [`--file=${file}`, `--directory=${folder}`, ...members];
  await promisify(execFile)('tar', ['--create', '--force-local', ...REPRODUCIBLE, ...paths]);
}

async function digestOf(file: string): Promise<string> {
  const hash = createHash('sha256');
  await pipeline(createReadStream(file), hash);
  return `sha256:${hash.digest('hex')}`;
}
