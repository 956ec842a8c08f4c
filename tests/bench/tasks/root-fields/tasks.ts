// Everyday tasks of a shop's staff. Each fixes the words to search for and the calls to make.
import type { Vendure } from '../../../../scripts/support/vendure.js';
import type { Reader } from './reader.js';

export interface Task {
  title: string;
  /** A write whose values are all in the request, and whose input has no list or further object. */
  isSimpleWrite?: true;
  /** Gives what the model would tell the person. */
  run(reader: Reader): Promise<unknown>;
  /** Asks the shop itself, after the task. For a write, this reads the record back. */
  truth(query: Vendure['query']): Promise<unknown>;
  /** What a write must have left in the shop. */
  written?: unknown;
}

interface List<Item> {
  items: Item[];
}

interface Order {
  code: string;
  state: string;
  totalWithTax: number;
  lines: { quantity: number; productVariant: { sku: string } }[];
  history: List<{ data: { note: string } }>;
}

interface Product {
  name: string;
  enabled: boolean;
  translations: { languageCode: string; name: string }[];
}

interface Variant {
  id: string;
  price: number;
  stockLevels: { stockOnHand: number }[];
}

interface Customer {
  id: string;
  firstName: string;
  lastName: string;
}

const where = (column: string, eq: string) => ({ options: { filter: { [column]: { eq } } } });
const nameOf = ({ firstName, lastName }: Customer): string => `${firstName} ${lastName}`;

const productOnSale: Task = {
  title: 'whether the product linen-shirt is on sale',
  async run({ read }) {
    const { product } = await read<{ product: Product }>('get product by slug', 'Product', { slug: 'linen-shirt' });
    return { name: product.name, enabled: product.enabled };
  },
  truth: async (query) =>
    (await query<{ product: Product }>('{ product(slug: "linen-shirt") { name enabled } }')).product,
};

const customerByEmail: Task = {
  title: 'who has the address customer9@example.com',
  async run({ read }) {
    const args = where('emailAddress', 'customer9@example.com');
    const { customers } = await read<{ customers: List<Customer> }>('find customers by email', 'Customers', args);
    return customers.items.map(nameOf);
  },
  truth: async (query) => [
    nameOf((await query<{ customer: Customer }>('{ customer(id: 9) { firstName lastName } }')).customer),
  ],
};

const orderContents: Task = {
  title: 'the SKUs and quantities in order 590',
  async run({ read }) {
    const args = { id: '590', fields: ['lines.quantity', 'lines.productVariant.sku'] };
    return (await read<{ order: Order }>('get order', 'Order', args)).order.lines;
  },
  truth: async (query) =>
    (await query<{ order: Order }>('{ order(id: 590) { lines { quantity productVariant { sku } } } }')).order.lines,
};

const largestOrders: Task = {
  title: 'the 5 largest orders since 1 December',
  async run({ read }) {
    const { orders } = await read<{ orders: List<Order> }>('list orders', 'Orders', {
      options: {
        filter: { orderPlacedAt: { after: '2025-12-01T00:00:00Z' } },
        sort: { totalWithTax: 'DESC' },
        take: 5,
      },
      fields: ['items.code', 'items.totalWithTax'],
    });
    return orders.items;
  },
  async truth(query) {
    const { orders } = await query<{ orders: List<Order> }>(
      '{ orders(options: { filter: { orderPlacedAt: { after: "2025-12-01T00:00:00Z" } } }) { items { code totalWithTax } } }',
    );
    return orders.items.sort((a, b) => b.totalWithTax - a.totalWithTax).slice(0, 5);
  },
};

const stockOfSku: Task = {
  title: 'the stock of the SKU P107-M',
  async run({ read }) {
    const { productVariants } = await read<{ productVariants: List<Variant> }>(
      'product variants stock by sku',
      'ProductVariants',
      { ...where('sku', 'P107-M'), fields: ['items.stockLevels.stockOnHand'] },
    );
    return productVariants.items;
  },
  truth: async (query) => [
    (await query<{ productVariant: Variant }>('{ productVariant(id: 20) { stockLevels { stockOnHand } } }'))
      .productVariant,
  ],
};

const NOTE = 'Leave the parcel with the neighbour.';

const addNote: Task = {
  title: 'add a note to order 590',
  isSimpleWrite: true,
  run: ({ write }) =>
    write('add note to order', 'AddNoteToOrder', { input: { id: '590', note: NOTE, isPublic: false } }),
  async truth(query) {
    const { order } = await query<{ order: Order }>('{ order(id: 590) { history { items { data } } } }');
    return order.history.items.map(({ data }) => data.note);
  },
  written: [NOTE],
};

const addCustomer: Task = {
  title: 'add a customer',
  isSimpleWrite: true,
  run: ({ write }) =>
    write('create customer', 'CreateCustomer', {
      input: { firstName: 'Vera', lastName: 'Lind', emailAddress: 'vera@example.com' },
    }),
  async truth(query) {
    const { customers } = await query<{ customers: List<Customer> }>(
      '{ customers(options: { filter: { emailAddress: { eq: "vera@example.com" } } }) { items { firstName lastName } } }',
    );
    return customers.items.map(nameOf);
  },
  written: ['Vera Lind'],
};

const cancelOrder: Task = {
  title: 'cancel order 600',
  isSimpleWrite: true,
  run: ({ write }) => write('cancel order', 'CancelOrder', { input: { orderId: '600', reason: 'Ordered twice' } }),
  truth: async (query) => (await query<{ order: Order }>('{ order(id: 600) { state } }')).order.state,
  written: 'Cancelled',
};

const translateProduct: Task = {
  title: 'give product 7 a German name',
  run: ({ write }) =>
    write('update product translation', 'UpdateProduct', {
      input: {
        id: '7',
        translations: [{ languageCode: 'de', name: 'Leinenhemd', slug: 'leinenhemd', description: 'Leinenhemd.' }],
      },
    }),
  async truth(query) {
    const { product } = await query<{ product: Product }>('{ product(id: 7) { translations { languageCode name } } }');
    return Object.fromEntries(product.translations.map(({ languageCode, name }) => [languageCode, name]));
  },
  written: { en: 'Linen Shirt', de: 'Leinenhemd' },
};

const changePrice: Task = {
  title: 'change the price of the SKU P112-L',
  async run({ read, write }) {
    const { productVariants } = await read<{ productVariants: List<Variant> }>(
      'find product variants by sku',
      'ProductVariants',
      where('sku', 'P112-L'),
    );
    const input = { id: productVariants.items[0]?.id, price: 4990 };
    return write('update product variant price', 'UpdateProductVariant', { input });
  },
  truth: async (query) =>
    (await query<{ productVariant: Variant }>('{ productVariant(id: 36) { sku price } }')).productVariant,
  written: { sku: 'P112-L', price: 4990 },
};

export const TASKS: Task[] = [
  ...[productOnSale, customerByEmail, orderContents, largestOrders, stockOfSku],
  ...[addNote, addCustomer, cancelOrder, translateProduct, changePrice],
];
