// A handler may return a result as MCP writes one, with images and resources among its content.
import * as z from 'zod/v4';
import type { Attachment } from '../../runtime/files/index.js';
import { isObject, once } from '../../support/index.js';

/** Strict, since data of a tool's own may also have a `content`. */
const mcpResult = once(() => {
  const named = z.object({ uri: z.string(), mimeType: z.string().optional() });
  const resource = z.union([named.extend({ text: z.string() }), named.extend({ blob: z.string() })]);
  const annotated = z.strictObject({ annotations: z.unknown().optional(), _meta: z.unknown().optional() });
  const part = z.discriminatedUnion('type', [
    annotated.extend({ type: z.literal('text'), text: z.string() }),
    annotated.extend({ type: z.literal('image'), data: z.string(), mimeType: z.string() }),
    annotated.extend({ type: z.literal('resource'), resource }),
  ]);
  return z.strictObject({
    content: z.array(part).min(1),
    structuredContent: z.looseObject({}).optional(),
    isError: z.boolean().optional(),
  });
});

/** Its text, with a reference in the place of each file. A failure has no files. It gives nothing for other data. */
export function readMcpResult(
  returned: unknown,
  attach: (file: Attachment) => string,
): { text: string; data?: Record<string, unknown> | undefined; isError?: true } | undefined {
  const result = isObject(returned) && Array.isArray(returned.content) && mcpResult().safeParse(returned).data;
  if (!result) return undefined;
  const { content, structuredContent: data, isError } = result;
  if (isError) return { text: content.flatMap((part) => (part.type === 'text' ? part.text : [])).join('\n'), isError };

  const lines = content.map((part) => {
    if (part.type === 'text') return part.text;
    if (part.type === 'image') return attach({ mimeType: part.mimeType, base64: part.data });
    const { resource } = part;
    const { uri, mimeType } = resource;
    return 'text' in resource
      ? attach({ uri, mimeType: mimeType ?? 'text/plain', text: resource.text })
      : attach({ uri, mimeType: mimeType ?? 'application/octet-stream', base64: resource.blob });
  });
  return { text: lines.join('\n'), data };
}
