// Decides, from a request's JWT and the list of permissions, whether it may run and which rows it sees.
import { type GraphQLError, type GraphQLResolveInfo, responsePathAsArray } from 'graphql';
import { createGraphQLError, type YogaInitialContext } from 'graphql-yoga';
import { createRemoteJWKSet, jwtVerify } from 'jose';
import { API_AUDIENCE } from '../identity/accounts.js';
import { type Claims, matches } from './cond/evaluate.js';
import { parse } from './cond/parse.js';
import type { Permission } from './permissions.js';

export interface Access {
  /** The rows of the field being resolved that the caller may see. */
  visibleRows<Row extends object>(rows: Row[], info: GraphQLResolveInfo): Row[];
}

/** Gives Yoga's context factory, which throws if the request may not run. */
export function createAccessCheck(
  allowList: Permission[] | 'off',
  issuer: string | undefined,
): (context: YogaInitialContext) => Promise<Access> {
  const claimsOf = createTokenCheck(issuer);

  return async ({ request, params }) => {
    const claims = await claimsOf(request.headers.get('authorization'));
    if (allowList === 'off') return { visibleRows: (rows) => rows };
    const holds = (cond: string, row: object): boolean => matches(parse(cond), row, new Map(), claims);

    const permission = allowList.find(
      ({ name, body }) => body === params.query && name === (params.operationName ?? name),
    );
    if (!permission) throw refusal(403, 'This operation is not in the list of allowed operations');
    if (permission.checkSelects.length === 0 && !permission.allowEmptyChecks) {
      throw refusal(403, 'This operation has no checkSelects, and allowEmptyChecks is not set');
    }
    const failed = permission.checkSelects.find(({ conditionValue }) => !holds(conditionValue, {}));
    if (failed) throw refusal(403, failed.description ?? 'A rule forbids this operation');

    return {
      visibleRows(rows, info) {
        const keys = responsePathAsArray(info.path).filter((key) => typeof key === 'string');
        const cond = permission.pathConditions.get(keys.join('.'));
        return cond === undefined ? rows : rows.filter((row) => holds(cond, row));
      },
    };
  };
}

/** A request with no token has no claims, so it meets no rule. */
function createTokenCheck(issuer: string | undefined): (authorization: string | null) => Promise<Claims> {
  const keys = issuer ? createRemoteJWKSet(new URL(`${issuer}/jwks`), { cooldownDuration: 1000 }) : undefined;
  const checks = { issuer, audience: API_AUDIENCE, requiredClaims: ['exp'] };

  return async (authorization) => {
    if (authorization === null) return {};
    const token = authorization.replace(/^Bearer /i, '');
    const verified = keys && (await jwtVerify(token, keys, checks).catch(() => undefined));
    if (!verified) throw refusal(401, 'The token is not valid for this API');
    return verified.payload;
  };
}

function refusal(status: 401 | 403, message: string): GraphQLError {
  const code = status === 401 ? 'UNAUTHENTICATED' : 'FORBIDDEN';
  return createGraphQLError(message, { extensions: { code, http: { status } } });
}
