// An API with inputs that are over their budget, some of them behind a scope or a mutation.
import { generate } from '../support/codegen.js';

const fields = (prefix: string): string => Array.from({ length: 40 }, (_, n) => `${prefix}${n}: String`).join(' ');

export function generateShop(config: object = {}, priceType = 'Int') {
  return generate({
    schema: `
      input PriceRange { from: ${priceType}  ${fields('price')} }
      input ProductFilter { "What it costs" price: PriceRange  or: [ProductFilter!]  ${fields('tag')} }
      input SalaryFilter { ${fields('salary')} }
      input RefundInput { ${fields('reason')} }
      enum Status { OPEN CLOSED }
      type Query {
        products(filter: ProductFilter): String
        salaries(filter: SalaryFilter): String
        status(is: Status): String
        clinics: String
        weather: String
      }
      type Mutation { refund(input: RefundInput): String  cancel(id: ID!, note: String, reason: String): String }
    `,
    operations: `
      "Lists what is for sale" query findProducts($filter: ProductFilter) { products(filter: $filter) }
      "Lists what the staff earn" query findSalaries($filter: SalaryFilter) { salaries(filter: $filter) }
      "Whether we trade" query status($is: Status) { status(is: $is) }
      "Поиск клиники по городу" query clinics { clinics }
      "查询今天的天气预报" query getHTMLForecast { weather }
      "Pays a customer back" mutation refundOrder($input: RefundInput) { refund(input: $input) }
      "Stops a delivery" mutation cancelOrder($id: ID!, $note: String, $reason: String) {
        cancel(id: $id, note: $note, reason: $reason)
      }
    `,
    config: {
      inputSchemaBudget: 1024,
      tools: {
        findSalaries: { scopes: ['staff'] },
        refundOrder: { scopes: ['refunds'], annotations: { readOnlyHint: true } },
      },
      ...config,
    },
  });
}

export const ANY_ANSWER = { data: { products: 'tea', salaries: 'low', refund: 'paid', cancel: 'stopped' } };
