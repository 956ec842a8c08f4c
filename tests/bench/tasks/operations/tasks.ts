// Each task is written twice: as the calls that a model makes one by one, and as a script.

/** Calls a tool and gives its data. `fields` is sent only to tools that have projection. */
export type Call = <Data>(name: string, args: object, fields: string[]) => Promise<Data>;

export interface Task {
  title: string;
  /** Whether it adds up many records, which is where a script must save most. */
  addsUp: boolean;
  /** How many rows the answer has, so that three empty answers do not pass as equal. */
  rows: number;
  /** What is done here between the calls stands for the model's reasoning, and costs nothing. */
  byCalls(call: Call): Promise<unknown[]>;
  script: string;
}

interface Order {
  code: string;
  state: string;
  orderPlacedAt: string;
  totalWithTax: number;
  customer: { emailAddress: string };
  shippingAddress: { city: string; countryCode: string };
  lines: { quantity: number; productVariant: { sku: string; name: string; product: { name: string } } }[];
}

interface Variant {
  sku: string;
  stockLevels: { stockOnHand: number; stockAllocated: number }[];
}

const YEAR = { from: '2025-01-01T00:00:00Z', to: '2025-12-31T23:59:59Z' };
const SECOND_HALF = { ...YEAR, from: '2025-07-01T00:00:00Z' };
const DECEMBER = { ...YEAR, from: '2025-12-01T00:00:00Z' };

/** Every item of a list, in pages of the tool's default size. */
async function listAll<Item>(call: Call, name: string, root: string, args: object, fields: string[]): Promise<Item[]> {
  const paths = [`${root}.totalItems`, ...fields.map((field) => `${root}.items.${field}`)];
  const items: Item[] = [];
  for (;;) {
    const data = await call<Record<string, { totalItems: number; items: Item[] }>>(
      name,
      { ...args, skip: items.length },
      paths,
    );
    const page = data[root];
    if (!page?.items.length) return items;
    items.push(...page.items);
    if (items.length >= page.totalItems) return items;
  }
}

/** The sum for each key, largest first. */
function totals(entries: [key: string, amount: number][]): [string, number][] {
  const sums = new Map<string, number>();
  for (const [key, amount] of entries) sums.set(key, (sums.get(key) ?? 0) + amount);
  return [...sums].sort((a, b) => b[1] - a[1]);
}

const bestSellers: Task = {
  title: 'the 10 best-selling products of a half-year',
  addsUp: true,
  rows: 10,
  async byCalls(call) {
    const fields = ['lines.quantity', 'lines.productVariant.product.name'];
    const orders = await listAll<Order>(call, 'ListOrdersWithLines', 'orders', SECOND_HALF, fields);
    const lines = orders.flatMap((order) => order.lines);
    return totals(lines.map((line) => [line.productVariant.product.name, line.quantity])).slice(0, 10);
  },
  script: `const units: Record<string, number> = {};
for (let skip = 0, total = 1; skip < total; skip += 100) {
  const { orders } = await tools.ListOrdersWithLines({ from: '${SECOND_HALF.from}', to: '${SECOND_HALF.to}', skip });
  total = orders.totalItems;
  for (const line of orders.items.flatMap((order) => order.lines)) {
    const { name } = line.productVariant.product;
    units[name] = (units[name] ?? 0) + line.quantity;
  }
}
return Object.entries(units).sort((a, b) => b[1] - a[1]).slice(0, 10);`,
};

const revenueByMonth: Task = {
  title: "a year's revenue by month",
  addsUp: true,
  rows: 12,
  async byCalls(call) {
    const orders = await listAll<Order>(call, 'ListOrders', 'orders', YEAR, ['orderPlacedAt', 'totalWithTax']);
    return totals(orders.map((order) => [order.orderPlacedAt.slice(0, 7), order.totalWithTax])).sort();
  },
  script: `const revenue: Record<string, number> = {};
for (let skip = 0, total = 1; skip < total; skip += 100) {
  const { orders } = await tools.ListOrders({ from: '${YEAR.from}', to: '${YEAR.to}', skip });
  total = orders.totalItems;
  for (const order of orders.items) {
    const month = order.orderPlacedAt.slice(0, 7);
    revenue[month] = (revenue[month] ?? 0) + order.totalWithTax;
  }
}
return Object.entries(revenue);`,
};

const bestCustomers: Task = {
  title: 'the 5 customers who spent most in a year',
  addsUp: true,
  rows: 5,
  async byCalls(call) {
    const orders = await listAll<Order>(call, 'ListOrders', 'orders', YEAR, ['customer.emailAddress', 'totalWithTax']);
    return totals(orders.map((order) => [order.customer.emailAddress, order.totalWithTax])).slice(0, 5);
  },
  script: `const spent: Record<string, number> = {};
for (let skip = 0, total = 1; skip < total; skip += 100) {
  const { orders } = await tools.ListOrders({ from: '${YEAR.from}', to: '${YEAR.to}', skip });
  total = orders.totalItems;
  for (const { customer, totalWithTax } of orders.items) {
    spent[customer.emailAddress] = (spent[customer.emailAddress] ?? 0) + totalWithTax;
  }
}
return Object.entries(spent).sort((a, b) => b[1] - a[1]).slice(0, 5);`,
};

const lowStock: Task = {
  title: "variants with less stock than a half-year's sales",
  addsUp: true,
  rows: 5,
  async byCalls(call) {
    const fields = ['lines.quantity', 'lines.productVariant.sku'];
    const orders = await listAll<Order>(call, 'ListOrdersWithLines', 'orders', SECOND_HALF, fields);
    const lines = orders.flatMap((order) => order.lines);
    const sold = new Map(totals(lines.map((line) => [line.productVariant.sku, line.quantity])));
    const variants = await listAll<Variant>(call, 'ListVariants', 'productVariants', {}, ['sku', 'stockLevels']);
    return variants
      .map(({ sku, stockLevels }) => ({
        sku,
        free: stockLevels.reduce((sum, level) => sum + level.stockOnHand - level.stockAllocated, 0),
        sold: sold.get(sku) ?? 0,
      }))
      .filter((variant) => variant.free < variant.sold);
  },
  script: `const sold: Record<string, number> = {};
for (let skip = 0, total = 1; skip < total; skip += 100) {
  const { orders } = await tools.ListOrdersWithLines({ from: '${SECOND_HALF.from}', to: '${SECOND_HALF.to}', skip });
  total = orders.totalItems;
  for (const { productVariant, quantity } of orders.items.flatMap((order) => order.lines)) {
    sold[productVariant.sku] = (sold[productVariant.sku] ?? 0) + quantity;
  }
}
const low = [];
for (let skip = 0, total = 1; skip < total; skip += 100) {
  const { productVariants } = await tools.ListVariants({ skip });
  total = productVariants.totalItems;
  for (const { sku, stockLevels } of productVariants.items) {
    const free = stockLevels.reduce((sum, level) => sum + level.stockOnHand - level.stockAllocated, 0);
    if (free < (sold[sku] ?? 0)) low.push({ sku, free, sold: sold[sku] });
  }
}
return low;`,
};

const toShip: Task = {
  title: 'the paid orders that are still to ship',
  addsUp: false,
  rows: 20,
  async byCalls(call) {
    const args = { ...DECEMBER, states: ['PaymentSettled'] };
    const orders = await listAll<Order>(call, 'ListOrders', 'orders', args, [
      'code',
      'orderPlacedAt',
      'shippingAddress.city',
    ]);
    return orders.map((order) => [order.code, order.orderPlacedAt, order.shippingAddress.city]);
  },
  script: `const { orders } = await tools.ListOrders({ from: '${DECEMBER.from}', to: '${DECEMBER.to}', states: ['PaymentSettled'] });
return orders.items.map((order) => [order.code, order.orderPlacedAt, order.shippingAddress.city]);`,
};

const latestOrder: Task = {
  title: "what is in one customer's latest order",
  addsUp: false,
  rows: 4,
  async byCalls(call) {
    const { customers } = await call<{ customers: { items: { orders: { items: { id: string }[] } }[] } }>(
      'FindCustomer',
      { email: 'customer9@example.com' },
      ['customers.items.orders.items.id'],
    );
    const id = customers.items[0]?.orders.items[0]?.id;
    const fields = ['order.lines.quantity', 'order.lines.productVariant.name'];
    const { order } = await call<{ order: Order }>('GetOrder', { id }, fields);
    return order.lines.map((line) => [line.productVariant.name, line.quantity]);
  },
  script: `const { customers } = await tools.FindCustomer({ email: 'customer9@example.com' });
const { order } = await tools.GetOrder({ id: customers.items[0].orders.items[0].id });
return order.lines.map((line) => [line.productVariant.name, line.quantity]);`,
};

export const TASKS: Task[] = [bestSellers, revenueByMonth, bestCustomers, lowStock, toShip, latestOrder];
