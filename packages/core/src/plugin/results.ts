// A plugin may be plain JavaScript. What it returns is checked while a throw still counts as its fault.
import { isJsonObject, type Announcement, type Effect } from '@coxswain/sdk';

export function checkedDate(what: string, value: unknown): Date {
  if (value instanceof Date) return value;
  throw new Error(`${what} is not a Date`);
}

export function checkedEffect(effect: Effect): Effect {
  if (!isJsonObject(effect)) throw new Error('an effect is not an object');
  if (effect.type === 'wake') checkedDate('the time of a wake effect', effect.at);
  return effect;
}

export function checkedAnnouncement(announcement: Announcement): Announcement {
  if (!isJsonObject(announcement)) throw new Error('an announcement is not an object');
  return announcement;
}
