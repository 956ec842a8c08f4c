// NO_PROXY, as curl and Go read it. undici's reading has no subdomains or address ranges, which company lists rely on.

export function isExempt({ hostname, port, protocol }: URL, noProxy: string): boolean {
  const ownPort = port || (protocol === 'https:' ? '443' : '80');
  const own = hostname.replace(/^\[|\]$/g, '');

  function matches(entry: string): boolean {
    const [, network, bits] = /^\[?(.+?)]?\/(\d+)$/.exec(entry) ?? [];
    if (network) return isInRange(own, network, Number(bits));
    const [, host = entry, onlyPort = ownPort] = /^(\[.+\]|[^:]+):(\d+)$/.exec(entry) ?? [];
    const domain = host.replace(/^\*?\.|^\[|\]$/g, '');
    return entry === '*' || (onlyPort === ownPort && (own === domain || own.endsWith(`.${domain}`)));
  }

  return (noProxy.toLowerCase().match(/[^\s,]+/g) ?? []).some(matches);
}

function isInRange(address: string, network: string, bits: number): boolean {
  const { BlockList, isIP } = process.getBuiltinModule('node:net');
  const version = isIP(network);
  if (version === 0 || version !== isIP(address) || bits > (version === 4 ? 32 : 128)) return false;
  const [range, family] = [new BlockList(), version === 4 ? 'ipv4' : 'ipv6'] as const;
  range.addSubnet(network, bits, family);
  return range.check(address, family);
}
