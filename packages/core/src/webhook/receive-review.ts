import type { IncomingMessage } from 'node:http';
import { messageOf } from '../base/errors.ts';
import { readBody } from '../server/http.ts';

interface ReviewFormat<Review> {
  /** With its article, as it reads in a sentence. */
  name: string;
  maxMebibytes: number;
  /** Throws an error that says what is wrong with the body. */
  parse(body: string): Review;
}

/** What the API server sent, or the status and the text with which to turn the request away. */
export async function receiveReview<Review>(
  request: IncomingMessage,
  format: ReviewFormat<Review>,
): Promise<Review | [code: number, why: string]> {
  const { name, maxMebibytes } = format;
  if (request.method !== 'POST') return [405, `${name} must be sent with POST`];
  if (!/^application\/json\s*(;|$)/i.test(request.headers['content-type'] ?? '')) {
    return [415, 'the content type must be application/json'];
  }
  try {
    const body = await readBody(request, maxMebibytes * 2 ** 20);
    return body === undefined ? [413, `the body is larger than ${maxMebibytes} MiB`] : format.parse(body);
  } catch (error) {
    return [400, `the body is not ${name}: ${messageOf(error)}`];
  }
}
