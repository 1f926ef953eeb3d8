/** The `config` object of an OCI image. */
export interface ImageSettings {
  User?: string;
  Env?: string[];
  Labels?: Record<string, string>;
  Entrypoint?: string[];
  Cmd?: string[];
}

const PLAIN_PAIR = /^([\w.-]+)=([^\s"'$\\]*)$/;

/**
 * The settings in a Dockerfile's last stage, so that an image built without Docker has the same.
 * Whatever this cannot reproduce exactly is refused.
 */
export function settingsOf(dockerfile: string): ImageSettings {
  const lines = dockerfile.split('\n').filter((line) => line.trim() !== '' && !line.startsWith('#'));
  const lastStage = lines.slice(lines.findLastIndex((line) => line.startsWith('FROM ')));
  const settings: ImageSettings = {};
  for (const line of lastStage) {
    if (line === 'FROM scratch' || line === 'COPY --from=assemble /rootfs /') continue;
    const [, instruction, value = ''] = /^(\S+) (.*)$/.exec(line) ?? [];
    const [pair, key = '', text = ''] = PLAIN_PAIR.exec(value) ?? [];
    if (instruction === 'USER') settings.User = value;
    else if (instruction === 'ENV' && pair) (settings.Env ??= []).push(pair);
    else if (instruction === 'LABEL' && pair) (settings.Labels ??= {})[key] = text;
    else if (instruction === 'ENTRYPOINT' && value.startsWith('[')) settings.Entrypoint = words(value);
    else if (instruction === 'CMD' && value.startsWith('[')) settings.Cmd = words(value);
    else throw new Error(`Dockerfile: "${line}" cannot be reproduced without a Docker engine`);
  }
  return settings;
}

const words = (list: string): string[] => JSON.parse(list) as string[];
