import { format } from 'date-fns/format';

/** A `_DateTime` has no time zone. The example takes this machine's for the clinics'. */
export function formatLocal(date: Date): string {
  return format(date, "yyyy-MM-dd'T'HH:mm:ss");
}
