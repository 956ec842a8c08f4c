exports.plugin = () => 'export {};';
