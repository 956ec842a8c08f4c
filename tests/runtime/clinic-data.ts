// Valid values for the example's operations, which serve as the tools under test.

const clinic = { id: '1', name: 'Бест Клиник', address: { city: 'Москва', street: null } };

export const inMoscow = { cityName: 'Москва' };
export const clinicsFound = { searchClinic: { elems: [clinic] } };
export const newClinic = { input: { name: 'Бест Клиник' } };
export const clinicCreated = { packet: { createClinic: clinic } };
export const nobodyFound = { searchPerson: { elems: [] } };
