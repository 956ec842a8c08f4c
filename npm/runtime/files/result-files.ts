// Moves the files of an operation's answer out of its data.
import { isOperationError } from '../errors/index.js';
import type { DoneWithData } from '../result/index.js';
import type { ResultData, Shape } from '../shape/index.js';
import { Attachments, type FileLimits } from './attachments.js';
import { replaceFiles } from './replace-files.js';

/** Equal files are attached once. A failure has no files, and its data only their references. */
export function attachFiles(shape: Shape, answer: Promise<DoneWithData>, limits: FileLimits): Promise<DoneWithData> {
  const misfits = new Set<string>();
  const references = new Map<string, string>();
  const leftOut = new Attachments({ ...limits, attachesFiles: false });

  function referring(data: ResultData, attachments: Attachments): ResultData {
    return replaceFiles(shape, data, (base64, mimeType, name) => {
      if (base64 === '') return base64;
      const reference = references.get(base64) ?? attachments.add({ name, mimeType, base64 });
      if (reference) references.set(base64, reference);
      else misfits.add(name);
      return reference ?? base64;
    });
  }

  return answer.then(
    (result) => {
      const attachments = new Attachments(limits);
      const data = referring(result.data, attachments);
      const notes = Array.from(misfits, (key) => `\`${key}\` has text that is not base64, which is shown as it came.`);
      const whole = result.whole && referring(result.whole, leftOut);
      const { unprojected = result.data, notes: earlier = [] } = result;
      return { ...result, data, whole, unprojected, files: attachments.files, notes: [...earlier, ...notes] };
    },
    (error) => {
      if (!isOperationError(error) || !error.data) throw error;
      throw Object.assign(error, { data: referring(error.data, leftOut) });
    },
  );
}
