/** For what must hold now, and will not come about by waiting. */
export function assertNone(complaints: Iterable<string>): void {
  for (const complaint of complaints) throw new Error(complaint);
}
