name: bank_utils
